import { counted } from "../../core/words.js";
import type { MapLink, MapNode, MapReply } from "../../http/dashboard/replies.js";
import { linkTo } from "../frame/route.js";
import { layOut } from "./layout.js";

const WIDEST_LINE = 7;

export function addressOf({ kind, id }: MapNode): string {
  return kind === "page" ? linkTo("why", { url: id }) : linkTo("map", { category: id });
}

export function sizeOf({ kind, size }: MapNode): string {
  return counted(size, kind === "page" ? "view" : "page");
}

interface DrawingProps {
  map: MapReply;
  width: number;
  /** The place of the node under the pointer, or with the focus in the list. */
  active?: number;
  onActive(place?: number): void;
}

/** Hidden from screen readers and the keyboard, for which the list beside it says the same. */
export function Drawing({ map: { nodes, links, focus }, width, active, onActive }: DrawingProps) {
  const { spots, middle, height, curve } = layOut(nodes, width);
  const busiest = Math.max(1, ...links.map(({ steps }) => steps));
  const isLit = ({ ends }: MapLink) => active === undefined || ends.includes(active);
  const lineOf = ({ ends: [a, b] }: MapLink) => curve(spots[a] ?? middle, spots[b] ?? middle);
  const stepsTo = (place: number) =>
    active === place || active === undefined
      ? undefined
      : links.find((link) => isLit(link) && link.ends.includes(place))?.steps;

  return (
    <div class="map" style={{ height: `${height}px` }} aria-hidden="true">
      <svg viewBox={`${-width / 2} ${-height / 2} ${width} ${height}`} aria-hidden="true">
        {focus &&
          nodes.map(
            ({ kind, id }, place) =>
              kind !== "outside" && (
                <path key={id} class="spoke" d={`M${middle.x} ${middle.y}L${spots[place].x} ${spots[place].y}`} />
              ),
          )}
        {links.map(
          (link) =>
            link.steps > 0 && (
              <path
                key={link.ends.join()}
                class={isLit(link) ? "traffic" : "traffic dim"}
                d={lineOf(link)}
                stroke-width={1 + (WIDEST_LINE - 1) * (link.steps / busiest)}
              />
            ),
        )}
        {links.map(
          (link) =>
            link.isJump && <path key={link.ends.join()} class={isLit(link) ? "jump" : "jump dim"} d={lineOf(link)} />,
        )}
        {focus && <circle class="middle" cx={middle.x} cy={middle.y} r="7" />}
      </svg>
      {nodes.map((node, place) => {
        const { x, y, radius, side, room } = spots[place];
        const steps = stepsTo(place);
        return (
          <a
            key={node.id}
            href={addressOf(node)}
            tabIndex={-1}
            title={node.title}
            class={`node ${node.kind} ${side === 1 ? "right" : "left"} ${active === place ? "active" : ""}`}
            style={{ "--x": `${x}px`, "--y": `${y}px`, "--radius": `${radius}px`, "--room": `${room}px` }}
            onMouseEnter={() => onActive(place)}
            onMouseLeave={() => onActive()}
          >
            <span>
              <bdi>{node.title}</bdi>
              <small class="muted">
                {steps ? counted(steps, "step") : node.kind === "outside" ? "elsewhere" : sizeOf(node)}
              </small>
            </span>
          </a>
        );
      })}
    </div>
  );
}
