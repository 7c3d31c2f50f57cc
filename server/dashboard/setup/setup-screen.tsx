import { counted } from "../../core/words.js";
import { Card, Heading } from "../components/layout.js";
import { Notice } from "../components/notice.js";
import { Snippet } from "../components/snippet.js";
import { formatNumber, formatTime } from "../frame/format.js";
import { linkTo } from "../frame/route.js";
import { useStatus } from "../frame/status.js";

export function SetupScreen() {
  const { failing } = useStatus();
  return (
    <>
      <Heading title="Setup" note="What the engine knows of your site, and what it still needs." />
      {failing.map(({ chore, cause }) => (
        <Notice key={chore} tone="error">
          <strong>{chore} has failed,</strong> and will be tried again. {cause}
        </Notice>
      ))}
      <Pages />
      <Tag />
      <ContentFile />
    </>
  );
}

function State({ isDone, children }: { isDone: boolean; children: string }) {
  return <span class={isDone ? "badge good" : "badge"}>{children}</span>;
}

function Pages() {
  const { pages, categories, crawls, crawl, progress, origins, rebuilding } = useStatus();
  const isWorking = progress.length > 0 || rebuilding || (crawls && !crawl);
  const state = pages > 0 ? "Done" : isWorking ? "Working" : "No pages yet";
  return (
    <Card title="1. Let it learn your pages" actions={<State isDone={pages > 0}>{state}</State>}>
      {pages > 0 ? (
        <p>
          {counted(pages, "page")} in {counted(categories, "category", "categories")} can be recommended.{" "}
          {crawl && `The last full crawl ended on ${formatTime(crawl.finished)}. `}
          <a href={linkTo("why")}>Look at a box</a>
        </p>
      ) : crawls ? (
        <p>
          {isWorking
            ? `The engine is reading ${origins[0]}. This screen follows along.`
            : `The crawl of ${origins[0]} found no page to recommend. Check that the site answers, and that its pages are linked or in its sitemap.`}
        </p>
      ) : (
        <p>
          Start the engine with <code>--site https://example.org</code> to have your site crawled, or load a list of
          pages with <code>desirepath import pages FILE</code>.
        </p>
      )}
      {progress.map(({ stage, done, total }) => (
        <label key={stage} class="field">
          <span class="muted">
            {stage}: {formatNumber(done)} of {formatNumber(total)}
          </span>
          <progress value={done} max={total} />
        </label>
      ))}
      {crawl?.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </Card>
  );
}

function Tag() {
  const { hasViews, origins } = useStatus();
  const script = new URL("../widget.js", location.href);
  const tag = `<script src="${origins.includes(script.origin) ? script.pathname : script}" defer></script>`;
  return (
    <Card
      title="2. Add the tag"
      actions={<State isDone={hasViews}>{hasViews ? "Has views" : "Waiting for a view"}</State>}
    >
      <p>
        Put this line into every page. The box appears after the article, or wherever you write{" "}
        <code>{"<desirepath-box></desirepath-box>"}</code>.
      </p>
      <Snippet text={tag} />
      <p class="muted">
        If readers reach the engine under another address than you do, use theirs. If no box appears,{" "}
        <code>desirepath doctor URL</code> finds the cause.
      </p>
    </Card>
  );
}

function ContentFile() {
  const { contentFile } = useStatus();
  return (
    <Card title="3. Steer the boxes, if you like">
      <p>
        Pin and exclude pages under <a href={linkTo("rules")}>Rules</a>, and join categories on the{" "}
        <a href={linkTo("map")}>Map</a>.{" "}
        {contentFile
          ? `Edits are written to ${contentFile.name}, with its comments kept, and saving that file counts here too.`
          : "Edits are kept in the database, and every version can be downloaded from the history."}
      </p>
      {contentFile?.problem && (
        <Notice tone="error">
          <strong>{contentFile.name} has a mistake.</strong> Its last good version stays in force, and nothing can be
          edited here until the file is mended.
          <pre>{contentFile.problem}</pre>
        </Notice>
      )}
    </Card>
  );
}
