import type { Range, ResultsReply } from "../../http/dashboard/results/replies.js";
import { Await } from "../components/await.js";
import { Empty, Heading } from "../components/layout.js";
import { NoPages } from "../components/no-pages.js";
import { formatDay } from "../frame/format.js";
import { go, linkTo } from "../frame/route.js";
import type { ScreenProps } from "../frame/screens.js";
import { useStatus } from "../frame/status.js";
import { Pages, Positions } from "./clicks.js";
import { CountingBadge, CountingFailure, useCounts } from "./counts.js";
import { Drops } from "./drops.js";
import { Learned } from "./learned.js";
import { Overview } from "./overview.js";
import { Paths, Unlinked } from "./paths.js";
import "./results.css";

const RANGES: [Range, string][] = [
  ["1", "Today"],
  ["7", "Last 7 days"],
  ["30", "Last 30 days"],
  ["90", "Last 90 days"],
  ["365", "Last 365 days"],
  ["all", "All time"],
];

export function ResultsScreen({ parameters }: ScreenProps) {
  const { pages } = useStatus();
  const results = useCounts<ResultsReply>("results", { range: parameters.range });
  const { data } = results;
  const controls = (
    <>
      <CountingBadge freshness={data?.freshness} />
      <select
        aria-label="Period"
        value={parameters.range ?? data?.range ?? "30"}
        onChange={(event) => go("results", { range: event.currentTarget.value })}
      >
        {RANGES.map(([range, title]) => (
          <option key={range} value={range}>
            {title}
          </option>
        ))}
      </select>
    </>
  );
  return (
    <>
      <Heading
        title="Results"
        note="What readers did, and what the box had to do with it."
        actions={pages > 0 && controls}
      />
      {pages === 0 ? <NoPages /> : <Await from={results}>{(reply) => <Results results={reply} />}</Await>}
    </>
  );
}

function Results({ results }: { results: ResultsReply }) {
  const { totals, freshness } = results;
  const hasViews = totals.views + totals.seen > 0;
  return (
    <>
      <CountingFailure freshness={freshness} />
      {hasViews ? (
        <>
          <Overview results={results} />
          <Pages results={results} />
          <div class="columns">
            <Paths results={results} />
            <Positions results={results} />
          </div>
        </>
      ) : (
        <div class="card">
          <NoViews results={results} />
        </div>
      )}
      <Unlinked results={results} />
      <Learned report={results.ranker} />
      <Drops results={results} />
    </>
  );
}

function NoViews({ results: { freshness, latest } }: { results: ResultsReply }) {
  if (freshness === "counting") return <Empty title="Counting">The figures appear here as they are ready.</Empty>;
  if (latest === undefined) {
    return (
      <Empty title="No views yet">
        Add the script tag to your site and open a page, or import a log of visits.{" "}
        <a href={linkTo("setup")}>See the tag</a>
      </Empty>
    );
  }
  return (
    <Empty title="No views in this period">
      The latest was on {formatDay(latest)}. <a href={linkTo("results", { range: "all" })}>Show all time</a>
    </Empty>
  );
}
