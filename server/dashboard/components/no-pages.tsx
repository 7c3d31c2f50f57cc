import { linkTo } from "../frame/route.js";
import { Empty } from "./layout.js";

export function NoPages() {
  return (
    <div class="card">
      <Empty title="No pages yet">
        This screen fills once the engine knows your site. <a href={linkTo("setup")}>See how far it is</a>
      </Empty>
    </div>
  );
}
