import type { MapNode } from "../../http/dashboard/replies.js";

interface Point {
  x: number;
  y: number;
}

interface Shape {
  /** `side` is 1 for a label on the right, and -1 for one on the left. */
  places: (Point & { side: number })[];
  /** The place of the category that the nodes lie in. */
  middle: Point;
  height: number;
  /** An SVG path. */
  curve(from: Point, to: Point): string;
}

const ROW = 50;
const LEAST_RING_ROWS = 7;
const LEAST_RING_WIDTH = 480;
const LABEL_ROOM = 170;
const CLEAR_OF_MIDDLE = 30;
const LARGEST_RADIUS = 14;
const SMALLEST_RADIUS = 4;

/** Places nodes around the origin in evenly spaced rows, so that no two labels overlap. */
export function layOut(nodes: MapNode[], width: number) {
  const { places, ...shape } = (width < LEAST_RING_WIDTH ? column : ring)(nodes.length, width);
  const largest = (isPage: boolean) =>
    Math.max(1, ...nodes.filter(({ kind }) => (kind === "page") === isPage).map(({ size }) => size));
  const spots = places.map((place, index) => {
    const { kind, size } = nodes[index];
    const limit = kind === "page" ? LARGEST_RADIUS * 0.6 : LARGEST_RADIUS;
    const share = kind === "outside" ? 0.2 : size / largest(kind === "page");
    const radius = Math.max(SMALLEST_RADIUS, limit * Math.sqrt(share));
    return { ...place, radius, room: width / 2 - place.side * place.x - radius - 8 };
  });
  return { spots, ...shape };
}

/** Right and left in turn, so that the busy lines between the largest nodes spread out. Lines bend inwards. */
function ring(count: number, width: number): Shape {
  const rows = Math.ceil(count / 2);
  const span = Math.max(rows, LEAST_RING_ROWS) * ROW;
  const reach = Math.min(span / 2, width / 2 - LABEL_ROOM);
  return {
    places: Array.from({ length: count }, (_, place) => {
      const side = place % 2 === 0 ? 1 : -1;
      const [row, rowsOfSide] = [Math.floor(place / 2), side === 1 ? rows : count - rows];
      const level = (2 * row + 1) / rowsOfSide - 1;
      return { x: side * reach * Math.sqrt(1 - level ** 2), y: (level * span) / 2, side };
    }),
    middle: { x: 0, y: 0 },
    height: span + ROW / 2,
    curve(from, to) {
      const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
      if (Math.hypot(x, y) < CLEAR_OF_MIDDLE / 2) {
        // A straight line between opposite nodes would seem to end at the category in the middle.
        const bend = (2 * CLEAR_OF_MIDDLE) / Math.hypot(from.x, from.y);
        return `M${from.x} ${from.y}Q${-from.y * bend} ${from.x * bend} ${to.x} ${to.y}`;
      }
      const share = Math.max(0.4, 1 - (0.35 * Math.hypot(from.x - to.x, from.y - to.y)) / Math.hypot(x, y));
      return `M${from.x} ${from.y}Q${x * share} ${y * share} ${to.x} ${to.y}`;
    },
  };
}

/** For a phone: one node to a row, with the lines as arcs beside them. */
function column(count: number, width: number): Shape {
  const height = count * ROW;
  const room = 0.36 * width;
  const x = room - width / 2;
  return {
    places: Array.from({ length: count }, (_, row) => ({ x, y: (row + 0.5) * ROW - height / 2, side: 1 })),
    middle: { x: 8 - width / 2, y: 0 },
    height,
    curve(from, to) {
      const bend = Math.max(-width / 2, x - 1.2 * room * Math.sqrt(Math.abs(from.y - to.y) / height));
      return `M${from.x} ${from.y}C${bend} ${from.y} ${bend} ${to.y} ${to.x} ${to.y}`;
    },
  };
}
