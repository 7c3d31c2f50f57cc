import { useState } from "preact/hooks";
import { counted } from "../../core/words.js";
import type { Jump, MapReply, SuggestedJump } from "../../http/dashboard/replies.js";
import { Await } from "../components/await.js";
import { Card, Empty } from "../components/layout.js";
import { JumpForm } from "../editing/jump-form.js";
import { usePropose } from "../editing/proposal.js";
import { useApi } from "../frame/api.js";
import { formatNumber } from "../frame/format.js";
import { linkTo } from "../frame/route.js";
import { useStatus } from "../frame/status.js";

type Ends = Pick<Jump, "from" | "to">;

const FIRST_JUMPS = 12;

const inWords = ({ from, to }: Ends) => `the jump between ${from.title} and ${to.title}`;
const idsOf = ({ from, to }: Ends) => ({ from: from.id, to: to.id });

function JumpName({ from, to }: Ends) {
  const [start, end] = [from, to].map(({ id, title }) => (
    <a key={id} class="plain" href={linkTo("map", { category: id })} title={id}>
      <bdi>{title}</bdi>
    </a>
  ));
  return (
    <>
      {start} <span class="muted">↔</span> {end}
    </>
  );
}

export function Jumps({ map: { jumps, focus, version: basedOn } }: { map: MapReply }) {
  const propose = usePropose();
  const [showsAll, setShowsAll] = useState(false);
  const open = (title: string, jump: Partial<Jump>) =>
    propose({ title, basedOn, form: (controls) => <JumpForm {...controls} jump={jump} /> });
  const remove = (jump: Jump) =>
    propose({ title: "Remove a jump", basedOn, edit: { type: "removeJump", ...idsOf(jump) } });
  return (
    <Card
      title="Jumps"
      note="Shortcuts between branches."
      actions={
        <button type="button" onClick={() => open("Add a jump", { from: focus })}>
          Add a jump
        </button>
      }
    >
      {jumps.length === 0 ? (
        <Empty title="No jumps here">Add one between two categories whose readers would like each other's pages.</Empty>
      ) : (
        <ul class="rows jumps">
          {jumps.slice(0, showsAll ? undefined : FIRST_JUMPS).map((jump) => (
            <li key={`${jump.from.id} ${jump.to.id}`}>
              <div>
                <JumpName {...jump} /> {jump.length !== 1 && <span class="badge">length {jump.length}</span>}
              </div>
              <div class="actions">
                <button
                  type="button"
                  class="quiet"
                  aria-label={`Change ${inWords(jump)}`}
                  onClick={() => open("Change a jump", jump)}
                >
                  Change
                </button>
                <button type="button" class="quiet" aria-label={`Remove ${inWords(jump)}`} onClick={() => remove(jump)}>
                  Remove
                </button>
              </div>
            </li>
          ))}
        </ul>
      )}
      {!showsAll && jumps.length > FIRST_JUMPS && (
        <button type="button" onClick={() => setShowsAll(true)}>
          Show all {formatNumber(jumps.length)}
        </button>
      )}
    </Card>
  );
}

export function SuggestedJumps({ map: { focus, version: basedOn } }: { map: MapReply }) {
  const { stamp, hasViews } = useStatus();
  const propose = usePropose();
  const suggestions = useApi<SuggestedJump[]>("map/suggestions", { category: focus?.id }, stamp);
  const add = (jump: Ends) => propose({ title: "Add a jump", basedOn, edit: { type: "setJump", ...idsOf(jump) } });
  return (
    <Card title="Suggested by traffic" note="Paths that readers take, and the map lacks.">
      <Await from={suggestions}>
        {(jumps) =>
          jumps.length === 0 ? (
            <Empty title="No suggestions here">
              {hasViews ? (
                "Readers do not cross between distant categories more than chance would explain."
              ) : (
                <>
                  They come from readers' steps. <a href={linkTo("setup")}>Add the tag</a> to your site first.
                </>
              )}
            </Empty>
          ) : (
            <ul class="rows jumps">
              {jumps.map((jump) => (
                <li key={`${jump.from.id} ${jump.to.id}`}>
                  <div>
                    <JumpName {...jump} />
                    <small class="muted">
                      {counted(jump.steps, "step")}, {formatNumber(jump.lift, 1)} times what chance gives. Most often
                      from “{jump.example[0].title}” to “{jump.example[1].title}”.
                    </small>
                  </div>
                  <div class="actions">
                    <button type="button" class="quiet" aria-label={`Add ${inWords(jump)}`} onClick={() => add(jump)}>
                      Add
                    </button>
                  </div>
                </li>
              ))}
            </ul>
          )
        }
      </Await>
    </Card>
  );
}
