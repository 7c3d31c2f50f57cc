import { useEffect, useRef } from "preact/hooks";
import { NO_BOX } from "../../core/experiment.js";
import { Notice } from "../components/notice.js";
import { Editing } from "../editing/editing.js";
import { call, LOGGED_OUT, useAction } from "./api.js";
import { Logo } from "./logo.js";
import { linkTo, useRoute } from "./route.js";
import { SCREENS } from "./screens.js";
import { useStatus } from "./status.js";

export function Shell({ outage }: { outage?: string }) {
  const { role, origins, algorithm, pages, failing, contentFile } = useStatus();
  const { screen, parameters } = useRoute();
  const screens = SCREENS.filter(({ ownerOnly }) => !ownerOnly || role === "owner");
  // Fixed at the start, so that the setup does not vanish under the reader when the first crawl ends.
  const start = useRef(pages === 0 ? "setup" : screens[0].name).current;
  const { name, title, View } = screens.find((each) => each.name === (screen || start)) ?? screens[0];
  const main = useRef<HTMLElement>(null);
  const logout = useAction();
  const problem = outage ?? logout.error?.message;

  useEffect(() => {
    document.title = `${title} · Desirepath`;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [title]);

  async function logOut() {
    await call("session", undefined, "DELETE");
    dispatchEvent(new Event(LOGGED_OUT));
  }

  return (
    <>
      <header class="top">
        <div class="brand">
          <Logo />
          <span class="site muted">{origins[0] && new URL(origins[0]).host}</span>
          <span class="badge">{role === "owner" ? "Owner" : "Editor"}</span>
          <button type="button" class="quiet" onClick={() => logout.run(logOut)}>
            Log out
          </button>
        </div>
        <nav aria-label="Screens">
          {screens.map((each) => (
            <a key={each.name} href={linkTo(each.name)} aria-current={each.name === name ? "page" : undefined}>
              {each.title}
            </a>
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1} class="screen">
        {problem && <Notice tone="error">{problem}</Notice>}
        {name !== "setup" && (contentFile?.problem || failing.length > 0) && (
          <Notice tone="warning">
            {contentFile?.problem
              ? `${contentFile.name} has a mistake, so its last good version is in force.`
              : `${failing[0].chore} has failed.`}{" "}
            <a href={linkTo("setup")}>See the details</a>
          </Notice>
        )}
        {algorithm === NO_BOX && name !== "experiments" && (
          <Notice tone="warning">
            The box is turned off. <a href={linkTo("experiments")}>See Experiments</a>
          </Notice>
        )}
        <Editing screen={name}>
          <View key={name} parameters={parameters} />
        </Editing>
      </main>
    </>
  );
}
