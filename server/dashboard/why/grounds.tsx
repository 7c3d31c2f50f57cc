import { Fragment } from "preact";
import type { Grounds } from "../../recommend/explain.js";
import type { Factor } from "../../scorers/scorer.js";
import { type Column, Table } from "../components/table.js";
import { formatNumber } from "../frame/format.js";
import { linkTo } from "../frame/route.js";

const LEADING_FACTORS = 3;

const brief = (value: number | null) =>
  value === null ? "none" : Math.abs(value) >= 100 ? formatNumber(value) : String(Number(value.toPrecision(3)));
const weightOf = ({ contribution = 0 }: Factor) => Math.abs(contribution);

export function RuleEffects({ grounds, rules }: { grounds: Grounds; rules: Record<number, string> }) {
  return [...new Set(grounds.rules.map(({ rule }) => rule))].map((index) => (
    <p key={index}>
      <span class="muted">Rule</span>
      <a class="plain" href={linkTo("rules")}>
        {rules[index]}
      </a>
    </p>
  ));
}

export function NetworkPath({ grounds: { path, distance } }: { grounds: Grounds }) {
  return (
    <p>
      <span class="muted">Path</span>
      <span>
        {path.map(({ id, title }, place) => (
          <Fragment key={id}>
            {place > 0 && " → "}
            <a class="plain" href={linkTo("map", { category: id })}>
              {title}
            </a>
          </Fragment>
        ))}
        <span class="muted">{distance === undefined ? "None on the map" : ` (distance\u00a0${brief(distance)})`}</span>
      </span>
    </p>
  );
}

export function Factors({ factors, score }: { factors: Factor[]; score?: number }) {
  if (factors.length === 0) return null;
  const isWeighed = factors.some(({ contribution }) => contribution !== undefined);
  const sorted = factors.toSorted((a, b) => (b.contribution ?? 0) - (a.contribution ?? 0));
  const signed = ({ contribution = 0 }: Factor) =>
    `${contribution < 0 ? "−" : "+"}${Math.abs(contribution).toFixed(2)}`;
  const leading = sorted
    .slice(0, LEADING_FACTORS)
    .map((factor) => `${factor.name} ${isWeighed ? signed(factor) : brief(factor.value)}`);
  const columns: Column<Factor>[] = [
    { title: "Factor", cell: ({ name }) => name },
    { title: "Value", cell: ({ value }) => brief(value), numeric: true },
    ...(isWeighed ? [{ title: "Effect", cell: signed, numeric: true }] : []),
  ];
  return (
    <>
      <p>
        <span class="muted">Score</span>
        <span>
          {score !== undefined && `${brief(score)}: `}
          {leading.join(", ")}
        </span>
      </p>
      {factors.length > LEADING_FACTORS && (
        <details>
          <summary>All {factors.length} factors</summary>
          <Table caption="Factors" columns={columns} rows={sorted} bar={isWeighed ? weightOf : undefined} />
        </details>
      )}
    </>
  );
}
