import { linkTo } from "../frame/route.js";

/** A page's title, which leads to the explanation of its box. */
export function PageLink({ page }: { page: { url: string; title: string } }) {
  return (
    <a class="plain" dir="auto" href={linkTo("why", { url: page.url })} title={page.url}>
      {page.title}
    </a>
  );
}
