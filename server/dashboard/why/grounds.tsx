import { Fragment } from "preact";
import { counted } from "../../core/words.js";
import type { Grounds } from "../../recommend/explain.js";
import type { Factor } from "../../scorers/scorer.js";
import { type Column, Table } from "../components/table.js";
import { formatNumber } from "../frame/format.js";
import { linkTo } from "../frame/route.js";

const LEADING_FACTORS = 3;
/** An effect that would show as 0.00. */
const NEGLIGIBLE = 0.005;

/** JSON turns a factor's NaN into null. */
function brief(value: number | null): string {
  if (value === null) return "none";
  return Math.abs(value) >= 100 ? formatNumber(value) : formatNumber(Number(value.toPrecision(3)), 5);
}

const weightOf = ({ contribution = 0 }: Factor) => Math.abs(contribution);
const effectOf = (factor: Factor) => `${(factor.contribution ?? 0) < 0 ? "−" : "+"}${weightOf(factor).toFixed(2)}`;

const COLUMNS: Column<Factor>[] = [
  { title: "Factor", cell: ({ name }) => name },
  { title: "Value", cell: ({ value }) => brief(value), numeric: true },
  { title: "Effect", cell: effectOf, numeric: true },
];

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

export function Factors({ factors, score, hasLost }: { factors: Factor[]; score?: number; hasLost?: boolean }) {
  if (factors.length === 0) return null;
  const isWeighed = factors.some(({ contribution }) => contribution !== undefined);
  const felt = factors.filter((factor) => weightOf(factor) >= NEGLIGIBLE).sort((a, b) => weightOf(b) - weightOf(a));
  const leading = (sign: number) =>
    felt.filter(({ contribution = 0 }) => sign * contribution > 0).slice(0, LEADING_FACTORS);
  return (
    <>
      {score !== undefined && <Line label="Score" texts={[brief(score)]} />}
      <Line label={isWeighed ? "For" : "From"} texts={inWords(isWeighed ? leading(1) : factors)} />
      {hasLost && <Line label="Against" texts={inWords(leading(-1))} />}
      {felt.length > 0 && (
        <details>
          <summary>Effects of {counted(felt.length, "factor")}</summary>
          <Table caption="Factors" columns={COLUMNS} rows={felt} bar={weightOf} />
        </details>
      )}
    </>
  );
}

/** With the value, since a factor can count by being absent. */
function inWords(factors: Factor[]): string[] {
  return factors.map(({ name, value }) => `${name} (${brief(value)})`);
}

/** A row to each text, since a factor's name may have commas of its own. */
function Line({ label, texts }: { label: string; texts: string[] }) {
  if (texts.length === 0) return null;
  return (
    <p>
      <span class="muted">{label}</span>
      {texts.map((text) => (
        <span key={text}>{text}</span>
      ))}
    </p>
  );
}
