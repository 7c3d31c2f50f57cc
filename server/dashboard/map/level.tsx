import { useState } from "preact/hooks";
import { counted } from "../../core/words.js";
import type { MapReply } from "../../http/dashboard/replies.js";
import { Chart } from "../components/chart.js";
import { Empty } from "../components/layout.js";
import { formatNumber } from "../frame/format.js";
import { linkTo } from "../frame/route.js";
import { addressOf, Drawing, sizeOf } from "./drawing.js";

/** One level of the map, drawn and listed. */
export function Level({ map }: { map: MapReply }) {
  const [active, setActive] = useState<number>();
  const { nodes, links, focus, part } = map;
  const { offset, size, total } = part;
  const partLink = (from: number) => linkTo("map", { category: focus?.id, offset: from || undefined });
  if (total === 0) {
    return (
      <div class="card">
        <Empty title="No pages here">Edit the category to give it some.</Empty>
      </div>
    );
  }

  function trafficOf(place: number): string | undefined {
    const link = links.find(({ ends, steps }) => steps > 0 && ends.includes(place));
    const other = link?.ends.find((end) => end !== place) ?? 0;
    return link && `. Most traffic with ${nodes[other].title}: ${counted(link.steps, "step")}`;
  }

  return (
    <div class="card map-level">
      <div class="stack">
        <Chart>{(width) => <Drawing map={map} width={width} active={active} onActive={setActive} />}</Chart>
        <p class="map-legend muted">
          <span class="traffic">Readers' steps</span>
          <span class="jump">Jump</span>
          {focus && <span class="middle">{focus.title} itself</span>}
        </p>
      </div>
      <nav class="stack" aria-label={focus ? `In ${focus.title}` : "At the top of the map"}>
        <ul>
          {nodes.map(
            (node, place) =>
              node.kind !== "outside" && (
                <li key={node.id}>
                  <a
                    href={addressOf(node)}
                    class={`${node.kind} ${active === place ? "active" : ""}`}
                    onFocus={() => setActive(place)}
                    onBlur={() => setActive(undefined)}
                    onMouseEnter={() => setActive(place)}
                    onMouseLeave={() => setActive(undefined)}
                  >
                    <bdi>{node.title}</bdi> <small class="muted">{sizeOf(node)}</small>
                    <span class="unseen">{trafficOf(place)}</span>
                  </a>
                </li>
              ),
          )}
        </ul>
        {(total > size || offset > 0) && (
          <div class="actions">
            <small class="muted">
              {formatNumber(Math.min(offset + 1, total))}–{formatNumber(Math.min(offset + size, total))} of{" "}
              {formatNumber(total)}
            </small>
            {offset > 0 && (
              <a class="button quiet" href={partLink(Math.max(0, offset - size))}>
                Previous
              </a>
            )}
            {offset + size < total && (
              <a class="button quiet" href={partLink(offset + size)}>
                Next
              </a>
            )}
          </div>
        )}
      </nav>
    </div>
  );
}
