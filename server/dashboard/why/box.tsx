import { Fragment } from "preact";
import { counted } from "../../core/words.js";
import type { PageName, WhyReply } from "../../http/dashboard/replies.js";
import type { Explanation } from "../../recommend/explain.js";
import { Card, Empty } from "../components/layout.js";
import { Notice } from "../components/notice.js";
import { PageLink } from "../components/page-link.js";
import { PagePicker } from "../components/picker.js";
import { usePropose } from "../editing/proposal.js";
import { RuleForm } from "../editing/rule-form.js";
import { selectorOf } from "../editing/selector.js";
import { readable } from "../frame/format.js";
import { linkTo } from "../frame/route.js";
import { Factors, NetworkPath, RuleEffects } from "./grounds.js";

const ORIGINS: Partial<Record<Explanation["items"][number]["origin"], string>> = {
  pin: "Pinned",
  fill: "Fills the box",
};

export function Box({ why }: { why: WhyReply }) {
  const { page, isKnown, categories, items, pages, hiddenBy, rules, candidates } = why;
  const about = isKnown && (
    <>
      <a href={page.url} target="_blank" rel="noreferrer">
        {readable(page.path)}
      </a>
      {categories.map(({ id, title }, place) => (
        <Fragment key={id}>
          {place === 0 ? " in " : ", "}
          <a href={linkTo("map", { category: id })}>{title}</a>
        </Fragment>
      ))}
    </>
  );
  return (
    <Card title={`The box on “${page.title}”`} note={about}>
      {!isKnown && (
        <Notice tone="warning">The catalogue has no such page, so it gets the box of any unknown address.</Notice>
      )}
      {hiddenBy !== undefined ? (
        <Empty title="A rule hides the box here">
          {rules[hiddenBy]}. <a href={linkTo("rules")}>See the rules</a>
        </Empty>
      ) : items.length === 0 ? (
        <Empty title="Nothing can be shown here">Ask about any other page to learn what keeps it out.</Empty>
      ) : (
        <>
          <ol class="rows why-items">
            {items.map((item, place) => (
              <li key={item.url}>
                <div>
                  <strong>
                    <PageLink page={pages[place]} />
                  </strong>{" "}
                  {ORIGINS[item.origin] && <span class="badge">{ORIGINS[item.origin]}</span>}
                  <small class="muted">{item.reason}</small>
                </div>
                <Steer why={why} target={pages[place]} mayPin={item.origin !== "pin"} mayExclude />
                <div class="grounds">
                  <RuleEffects grounds={item} rules={rules} />
                  <NetworkPath grounds={item} />
                  <Factors factors={item.factors} score={item.origin === "scorer" ? item.score : undefined} />
                </div>
              </li>
            ))}
          </ol>
          <small class="muted">Chosen from {counted(candidates, "candidate")}.</small>
        </>
      )}
    </Card>
  );
}

export function WhyNot({ why, onAsk }: { why: WhyReply; onAsk(url: string): void }) {
  const { other, otherPage, rules, candidates } = why;
  const hasEffect = (effect: string) => other?.rules.some((each) => each.effect === effect);
  return (
    <Card title="Why not that?" note="Name a page that you expected, and see where it dropped out.">
      <PagePicker label="Other page" chosen={otherPage?.title} onPick={onAsk} />
      {other && otherPage && (
        <>
          <Notice tone={other.stage === "shown" ? "good" : "warning"}>
            {other.message}{" "}
            {other.place !== undefined &&
              (other.stage === "shown"
                ? `It is number ${other.place}.`
                : `It came ${ordinal(other.place)} of ${counted(candidates, "candidate")}.`)}
          </Notice>
          {other.stage !== "unknown" && (
            <>
              <div class="grounds">
                <RuleEffects grounds={other} rules={rules} />
                <NetworkPath grounds={other} />
                <Factors
                  hasLost={other.stage !== "shown"}
                  factors={other.factors}
                  score={hasEffect("pin") ? undefined : other.score}
                />
              </div>
              <Steer why={why} target={otherPage} mayPin={!hasEffect("pin")} mayExclude={!hasEffect("exclude")} />
            </>
          )}
        </>
      )}
    </Card>
  );
}

function ordinal(place: number): string {
  const endings: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };
  return place + endings[new Intl.PluralRules("en", { type: "ordinal" }).select(place)];
}

function Steer(props: { why: WhyReply; target: PageName; mayPin: boolean; mayExclude: boolean }) {
  const { why, target, mayPin, mayExclude } = props;
  const propose = usePropose();
  const [here, there] = [selectorOf(why.page), selectorOf(target)];
  const titles = { [here]: why.page.title, [there]: target.title };
  const button = (action: "pin" | "exclude", verb: string) => (
    <button
      type="button"
      class="quiet"
      aria-label={`${verb} ${target.title}`}
      onClick={() =>
        propose({
          title: `${verb} a page`,
          basedOn: why.version,
          url: why.page.url,
          form: (controls) => <RuleForm {...controls} rule={{ on: [here], [action]: [there] }} titles={titles} />,
        })
      }
    >
      {verb}
    </button>
  );
  return (
    <div class="actions">
      {mayPin && button("pin", "Pin")}
      {mayExclude && button("exclude", "Exclude")}
    </div>
  );
}
