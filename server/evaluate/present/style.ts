import { Markup } from "../../core/markup.js";

export const STYLE = new Markup(`
:root {
  --page: #fff; --text: #182020; --muted: #586363; --line: #dde2e2; --bar: #a9b8b7;
  --accent: #0f6f68; --strong: #35a89d; --soft: #e2f3f0; --warning: #b45309; --caution: #fdf4dc;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark;
    --page: #111616; --text: #e7ecec; --muted: #a2aeae; --line: #2e3939; --bar: #566564;
    --accent: #5fd0c2; --strong: #23897f; --soft: #183835; --warning: #f2b05e; --caution: #372c12;
  }
}
body {
  max-width: 58rem; margin: 0 auto; padding: 2rem 1rem; background: var(--page); color: var(--text);
  font: 0.9375rem/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums;
}
h1, h3, p, figcaption, dt { overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.75rem; line-height: 1.2; }
h2 { margin: 2.5rem 0 1rem; padding-top: 1rem; border-top: 2px solid var(--text); font-size: 1.3rem; }
h3 { margin: 2rem 0 0.5rem; font-size: 1rem; }
h2, h3 { break-after: avoid; }
.verdict, .warning { padding: 0.6rem 1rem; border-left: 4px solid var(--warning); background: var(--caution); }
.verdict { border-color: var(--accent); background: var(--soft); font-size: 1.1rem; }
.key { margin: 0.4rem 0; color: var(--muted); font-size: 0.8125rem; }
.block, figure { break-inside: avoid; }
.table { overflow-x: auto; }
table { min-width: min(100%, 30rem); border-collapse: collapse; }
th, td { padding: 0.3rem 0 0.3rem 1.5rem; border-bottom: 1px solid var(--line); text-align: left; white-space: nowrap; }
tr > :first-child { padding-left: 0; }
thead th { color: var(--muted); font-size: 0.8125rem; }
tbody th { font-weight: 500; }
td small { color: var(--muted); font-size: 0.75rem; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(16rem, 1fr)); gap: 1.5rem 2rem; margin: 1.5rem 0; }
@media (min-width: 38rem) { .charts.pair { grid-template-columns: 1fr 1fr; } }
figure { margin: 0; }
figcaption { font-weight: 600; font-size: 0.875rem; }
.bars { margin: 0.4rem 0; font-size: 0.8125rem; }
.bars div, .bars dd { display: flex; align-items: center; gap: 0.5rem; margin: 0; }
.bars dt { flex: 0 0 5.5rem; }
.bars dd, .bars svg { flex: 1; min-width: 0; }
.bars svg { width: 0; height: 1.4rem; }
.bars span { flex: 0 0 3rem; text-align: right; }
.emphasized { --bar: var(--strong); font-weight: 700; }
svg { display: block; overflow: visible; }
svg text { fill: var(--muted); font-size: 0.75rem; }
.plot { padding: 0.6rem 1rem 2.4rem 3rem; }
.plot svg { width: 100%; height: 7rem; }
.bar { stroke: var(--bar); stroke-width: 14; }
.column { stroke: var(--strong); stroke-width: 8%; }
.interval { stroke: var(--text); stroke-width: 1.5; }
.chance { stroke: var(--warning); stroke-width: 2; stroke-dasharray: 3 2.6; }
.grid { stroke: var(--line); }
.trace { stroke: var(--accent); stroke-width: 2; }
circle { fill: var(--accent); }
@page { margin: 15mm; }
@media print {
  :root { font-size: 12px; }
  body { max-width: none; padding: 0; }
  .table { overflow: visible; }
  .bar { stroke-width: 10; }
}
`);
