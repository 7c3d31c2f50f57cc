import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CorridorItem, CorridorReply } from "../../server/protocol.js";
import { limitOf } from "../shared/dom.js";
import { CorridorLinks } from "./corridor-links.js";
import type { ElementProps } from "./define.js";
import { Face, stepOf } from "./steps.js";

const PAGE_SIZE = 12;

/** The pages of one category or facet value, in the order that the reader is predicted to like them. */
export function Corridor({ host, runtime, words, revision }: ElementProps) {
  const corridor = new URLSearchParams(location.search).get("corridor") || host.getAttribute("corridor") || "all";
  const limit = limitOf(host, PAGE_SIZE);
  const [pages, setPages] = useState<CorridorReply[]>([]);
  const [failed, setFailed] = useState(false);
  const latestRequest = useRef(0);
  const list = useRef<HTMLUListElement>(null);

  async function load(kept: CorridorReply[]) {
    const request = ++latestRequest.current;
    const cursor = kept.at(-1)?.cursor;
    const reply = await runtime.post("corridor", { url: runtime.view().url, corridor, limit, cursor });
    if (request !== latestRequest.current) return;
    setFailed(!reply);
    if (reply) setPages([...kept, reply]);
  }

  useEffect(() => void load([]), [corridor, revision]);

  // Back from a close-up, new ratings reorder the start of a corridor. Further in, the reader keeps their place.
  useEffect(() => {
    const refresh = (event: PageTransitionEvent) => event.persisted && pages.length < 2 && load([]);
    addEventListener("pageshow", refresh);
    return () => removeEventListener("pageshow", refresh);
  });

  const items = pages.flatMap((page) => page.items);
  const last = pages.at(-1);

  useLayoutEffect(() => {
    if (!last || pages.length < 2) return;
    list.current?.children[items.length - last.items.length]?.querySelector("a")?.focus({ preventScroll: true });
  }, [pages]);

  const corridorPage = host.getAttribute("corridor-page") ?? location.href;
  return (
    <div part="corridor-view">
      {(last || !failed) && (
        <div class="heading">
          {!!last?.total && <h2 part="heading">{last.title || words.everything}</h2>}
          <small part="count">{!!last?.total && <bdi dir="ltr">{`${items.length} / ${last.total}`}</bdi>}</small>
        </div>
      )}
      <ul part="list" class="items" ref={list}>
        {items.map((item) => (
          <Item key={item.url} item={item} corridorPage={corridorPage} stepNames={words.steps} />
        ))}
        {!last &&
          !failed &&
          Array.from({ length: limit }, (_, place) => <li key={place} class="waiting" aria-hidden />)}
      </ul>
      <p part="status" role="status">
        {failed ? words.failed : last && !items.length && words.emptyCorridor}
      </p>
      {last?.cursor && (
        <button part="more" type="button" onClick={() => load(pages)}>
          {words.showMore}
        </button>
      )}
    </div>
  );
}

function Item({ item, corridorPage, stepNames }: { item: CorridorItem; corridorPage: string; stepNames: string[] }) {
  return (
    <li part="item">
      <a part="link" class="main" href={item.url}>
        {item.image && <img part="image" loading="lazy" alt="" src={item.image} />}
        <b part="title">{item.title}</b>
      </a>
      {item.rating !== undefined && (
        <small part="own-rating" class="rated">
          <Face step={stepOf(item.rating)} />
          {stepNames[stepOf(item.rating)]}
        </small>
      )}
      <CorridorLinks corridors={item.corridors} page={corridorPage} />
    </li>
  );
}
