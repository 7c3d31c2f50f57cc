import type { Content } from "../../../core/content.js";
import type { PageId } from "../../../core/page.js";
import { rowLength, rowOf } from "../../../core/sparse-rows.js";
import type { Model } from "../../../model/model.js";
import { busiestPages, nameOf } from "../pages.js";
import type { MapLink, MapNode } from "../replies.js";
import { inSlices } from "../slices.js";
import { ancestryOf, jumpsIn } from "./jumps.js";
import { categorySizes } from "./sizes.js";
import { eachStep } from "./steps.js";

/** More would not be readable, however large the site. */
const MOST_NODES = 24;
const MOST_OUTSIDE = 6;
const MOST_TRAFFIC_LINES = 24;
const MIDDLE = -1;

/** One level of the map: what lies directly under `focus`, or at the top, and what joins those things. */
export async function levelUnder(model: Model, content: Content, focus: number | undefined, offset: number) {
  const { catalogue, network, traffic } = model;
  const { sizes } = await categorySizes(model);
  const { categories, pages, total } = await directlyUnder(model, focus, offset);
  const categoryNode = (category: number, kind: MapNode["kind"]): MapNode => {
    return { kind, id: network.id(category), title: network.title(category), size: sizes[category] };
  };
  const nodes = [
    ...categories.map((category) => categoryNode(category, "category")),
    ...pages.map((page): MapNode => {
      const { url, title } = nameOf(catalogue, page);
      return { kind: "page", id: url, title, size: Math.round(traffic.views(page)) };
    }),
  ];
  const part = { offset, size: MOST_NODES, total };
  const placeOfCategory = new Map(categories.map((category, place) => [category, place]));
  const placeOfPage = new Map(pages.map((page, place) => [page, categories.length + place]));

  const links = new Map<number, MapLink>();
  function linkBetween(a: number, b: number): MapLink {
    const key = Math.min(a, b) * (MOST_NODES + MOST_OUTSIDE) + Math.max(a, b);
    const link = links.get(key) ?? { ends: [a, b], isJump: false, steps: 0 };
    links.set(key, link);
    return link;
  }

  const { offsets, columns } = network.lineages;
  function placeOf(page: PageId): number | undefined {
    let place = placeOfPage.get(page);
    for (let entry = offsets[page]; place === undefined && entry < offsets[page + 1]; entry++) {
      place = placeOfCategory.get(columns[entry]);
    }
    return place;
  }
  await eachStep(
    model,
    (page) => placeOf(page) !== undefined,
    (from, to, count) => {
      const [start, end] = [placeOf(from) as number, placeOf(to)];
      if (end !== undefined && start !== end) linkBetween(start, end).steps += count;
    },
  );

  const outside = new Map<number, number>();
  function placeOfEnd(category: number): number | undefined {
    if (category === focus) return MIDDLE;
    const shown = ancestryOf(network, category).find((each) => placeOfCategory.has(each));
    return shown === undefined ? undefined : placeOfCategory.get(shown);
  }
  function placeOutside(category: number): number | undefined {
    const isWithin = focus === undefined || ancestryOf(network, category).includes(focus);
    if (!isWithin && !outside.has(category) && outside.size < MOST_OUTSIDE) {
      outside.set(category, nodes.push(categoryNode(category, "outside")) - 1);
    }
    return outside.get(category);
  }
  for (const { from, to } of jumpsIn(content).values()) {
    const ends = [from, to].flatMap((id) => network.find(id) ?? []);
    if (ends.length < 2 || ends.every((end) => placeOfEnd(end) === undefined)) continue;
    const [a, b] = ends.map((end) => placeOfEnd(end) ?? placeOutside(end));
    if (a !== undefined && b !== undefined && a !== b) linkBetween(a, b).isJump = true;
  }

  return {
    nodes,
    part,
    links: worthDrawing([...links.values()]),
    pages: focus === undefined ? catalogue.newest.length : sizes[focus],
  };
}

/** Jumps, the busiest lines, and each node's own busiest, so that a small one does not look unread. */
function worthDrawing(links: MapLink[]): MapLink[] {
  const reached = new Set<number>();
  return links
    .sort((a, b) => b.steps - a.steps)
    .filter(({ ends, isJump }, place) => {
      const isFirst = ends.some((end) => !reached.has(end));
      for (const end of ends) reached.add(end);
      return isJump || isFirst || place < MOST_TRAFFIC_LINES;
    });
}

/** Categories by size, then pages by views. */
async function directlyUnder(model: Model, focus: number | undefined, offset: number) {
  const { catalogue, network } = model;
  const { largestFirst } = await categorySizes(model);
  const children = new Set(focus === undefined ? [] : rowOf(network.children, focus));
  const categories = largestFirst.filter((category) =>
    focus === undefined ? rowLength(network.parents, category) === 0 : children.has(category),
  );
  const isMember = new Uint8Array(catalogue.size);
  if (focus !== undefined) for (const page of network.pagesOf(focus)) isMember[page] = 1;

  const busiest = await busiestPages(model);
  const pages: PageId[] = [];
  let total = categories.length;
  await inSlices(busiest.length, (place) => {
    const page = busiest[place];
    const isHere = focus === undefined ? rowLength(network.memberships, page) === 0 : isMember[page];
    if (!isHere || !catalogue.isEligible(page)) return;
    if (total >= offset && total < offset + MOST_NODES) pages.push(page);
    total++;
  });
  return { categories: [...categories.subarray(offset, offset + MOST_NODES)], pages, total };
}
