import "./map.css";
import { CATEGORY_PREFIX } from "../../core/content.js";
import { counted } from "../../core/words.js";
import type { MapReply } from "../../http/dashboard/replies.js";
import { Await } from "../components/await.js";
import { Empty, Heading } from "../components/layout.js";
import { NoPages } from "../components/no-pages.js";
import { CategoryForm } from "../editing/category-form.js";
import { CategoryPicker } from "../editing/choosers.js";
import { usePropose } from "../editing/proposal.js";
import { useApi } from "../frame/api.js";
import { go, linkTo } from "../frame/route.js";
import type { ScreenProps } from "../frame/screens.js";
import { useStatus } from "../frame/status.js";
import { Jumps, SuggestedJumps } from "./jumps.js";
import { Level } from "./level.js";

export function MapScreen({ parameters: { category, offset } }: ScreenProps) {
  const { stamp, pages, categories, rebuilding } = useStatus();
  const reply = useApi<MapReply>("map", { category, offset }, stamp);
  const { data: map } = reply;
  const focus = map?.focus;
  const size = focus
    ? counted(map.pages, "page")
    : `${counted(pages, "page")} in ${counted(categories, "category", "categories")}`;

  return (
    <>
      {focus && (
        <nav class="crumbs" aria-label="Above this category">
          {[{ id: "", title: "Map" }, ...focus.ancestors].map(({ id, title }) => (
            <a key={id} href={linkTo("map", { category: id })}>
              {title}
            </a>
          ))}
        </nav>
      )}
      <Heading
        title={focus?.title ?? "Map"}
        note={
          <>
            {size}. {rebuilding && pages > 0 && <span class="badge">Redrawing…</span>}
          </>
        }
        actions={map && pages > 0 && <CategoryActions map={map} />}
      />
      {pages === 0 ? (
        <NoPages />
      ) : reply.error?.code === "not-found" ? (
        <div class="card">
          <Empty title={reply.error.message}>
            {rebuilding ? "It may appear in a moment." : "It may have been removed."}{" "}
            <a href={linkTo("map")}>Go to the top</a>
          </Empty>
        </div>
      ) : (
        <Await from={reply}>
          {(loaded) => (
            <>
              <Level key={`${loaded.focus?.id} ${loaded.part.offset}`} map={loaded} />
              {categories > 1 && (
                <div class="columns">
                  <Jumps map={loaded} />
                  <SuggestedJumps map={loaded} />
                </div>
              )}
            </>
          )}
        </Await>
      )}
    </>
  );
}

function CategoryActions({ map: { focus, titles, version: basedOn } }: { map: MapReply }) {
  const propose = usePropose();

  function add() {
    const entry = { parents: focus && [focus.id] };
    const parent = focus ? { [CATEGORY_PREFIX + focus.id]: focus.title } : {};
    propose({
      title: "Add a category",
      basedOn,
      form: (controls) => <CategoryForm {...controls} entry={entry} titles={parent} />,
    });
  }

  function edit({ id, title, entry = { id } }: NonNullable<typeof focus>) {
    propose({
      title: "Edit a category",
      basedOn,
      form: (controls) => <CategoryForm {...controls} entry={entry} title={title} titles={titles} />,
    });
  }

  return (
    <>
      <div class="map-search">
        <CategoryPicker label="Find a category" onPick={({ id }) => go("map", { category: id })} />
      </div>
      {focus && (
        <button type="button" onClick={() => edit(focus)}>
          Edit
        </button>
      )}
      {/* One that pages name would come straight back. */}
      {focus?.entry && !focus.isOnPages && (
        <button
          type="button"
          onClick={() =>
            propose({ title: "Remove a category", basedOn, edit: { type: "removeCategory", id: focus.id } })
          }
        >
          Remove
        </button>
      )}
      <button type="button" class="primary" onClick={add}>
        Add a category
      </button>
    </>
  );
}
