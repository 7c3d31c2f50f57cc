import type { MapNode } from "../../http/dashboard/replies.js";

export interface Spot {
  x: number;
  y: number;
  radius: number;
  /** 1 on the right, -1 on the left. */
  side: number;
  /** The width that its label may take. */
  room: number;
}

const ROW = 40;
const LEAST_ROWS = 8;
const LARGEST_RADIUS = 14;
const SMALLEST_RADIUS = 4;
const LABEL_ROOM = 190;

/** A ring around the origin, clockwise from the top. Its rows are evenly spaced, so that no two labels overlap. */
export function ringOf(nodes: MapNode[], width: number): { spots: Spot[]; height: number } {
  const rows = Math.ceil(nodes.length / 2);
  const height = Math.max(rows, LEAST_ROWS) * ROW + ROW / 2;
  const reach = Math.min(height / 2, Math.max(0.15 * width, width / 2 - LABEL_ROOM));
  const largest = (isPage: boolean) =>
    Math.max(1, ...nodes.filter(({ kind }) => (kind === "page") === isPage).map(({ size }) => size));

  const spots = nodes.map(({ kind, size }, place) => {
    const side = place < rows ? 1 : -1;
    const [row, count] = side === 1 ? [place, rows] : [nodes.length - 1 - place, nodes.length - rows];
    const level = (2 * row + 1) / count - 1;
    const x = side * reach * Math.sqrt(1 - level ** 2);
    const limit = kind === "page" ? LARGEST_RADIUS * 0.6 : LARGEST_RADIUS;
    const radius = Math.max(SMALLEST_RADIUS, limit * Math.sqrt(size / largest(kind === "page")));
    return { x, y: (level * (height - ROW / 2)) / 2, radius, side, room: width / 2 - Math.abs(x) - radius - 8 };
  });
  return { spots, height };
}

/** Bends towards the middle, the more the farther apart its ends are. */
export function curve(from: Pick<Spot, "x" | "y">, to: Pick<Spot, "x" | "y">): string {
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  const depth = Math.hypot(x, y);
  const bend = Math.min(0.35 * Math.hypot(from.x - to.x, from.y - to.y), 0.6 * depth);
  const share = depth === 0 ? 1 : 1 - bend / depth;
  return `M${from.x} ${from.y}Q${x * share} ${y * share} ${to.x} ${to.y}`;
}
