import { counted } from "../../core/words.js";
import type { RankerReport } from "../../model/ranker/ranker.js";
import { Card } from "../components/layout.js";
import { Table } from "../components/table.js";
import { formatNumber, formatShare } from "../frame/format.js";

const TITLE = "What the ranker has learned";
const SHOWN_SIGNALS = 8;
const LEARNERS = new Map([
  ["fixed", "the built-in weights"],
  ["linear", "learned weights"],
  ["trees", "learned decision trees"],
  ["previous", "the previous training"],
]);

const nameOf = (learner: string) => LEARNERS.get(learner) ?? `${learner} alone`;

export function Learned({ report }: { report: RankerReport }) {
  const { learner, trainingSteps, heldBackSteps, contest, importance } = report;
  if (contest.length === 0) {
    return (
      <Card
        title={TITLE}
        note="Nothing yet. Until enough readers have gone from page to page, auto mixes links, text, categories and counts with built-in weights. It trains by itself once they have."
      />
    );
  }
  return (
    <Card
      title={TITLE}
      note={`Auto studied ${counted(trainingSteps, "step")} from page to page, then tried each way of ranking on ${formatNumber(heldBackSteps)} later ones. It now ranks by ${nameOf(learner)}.`}
    >
      <div class="columns">
        <div>
          <Table
            caption="How often the reader's next page was among the first five"
            rows={contest.toSorted((a, b) => b.hitRate - a.hitRate)}
            bar={({ hitRate }) => hitRate}
            columns={[
              {
                title: "Way of ranking",
                cell: ({ name, steps }) => (
                  <>
                    <span class={LEARNERS.has(name) ? "sentence" : undefined}>{nameOf(name)}</span>{" "}
                    {steps < heldBackSteps && <span class="muted">on {counted(steps, "step")} </span>}
                    {name === learner && <span class="badge">In use</span>}
                  </>
                ),
              },
              {
                title: "Next\u00a0page in\u00a0top\u00a05",
                cell: ({ hitRate }) => formatShare(hitRate),
                numeric: true,
              },
            ]}
          />
        </div>
        {importance.length > 0 && (
          <div>
            <Table
              caption="The signals that decide most"
              rows={importance.slice(0, SHOWN_SIGNALS)}
              bar={({ share }) => share}
              columns={[
                { title: "What counts about a link", cell: ({ name }) => <span class="sentence">{name}</span> },
                { title: "Influence", cell: ({ share }) => formatShare(share), numeric: true },
              ]}
            />
          </div>
        )}
      </div>
      <small class="muted">
        The choice weighs the whole order of the links, and how sure a lead is, so it need not fall on the first row.
      </small>
    </Card>
  );
}
