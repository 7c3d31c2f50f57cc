// Loaded by widget.js when a study's link opens a page of the site, and by the engine's own page for a study.
import { all } from "../shared/dom.js";
import { showAsPage, showOverPage } from "../study/frames.js";

const script = (document.currentScript ?? all("script[src*='widget.js']")[0]) as HTMLScriptElement;
const engine = new URL(script.src);

if (window.desirepath) showOverPage(engine, window.desirepath.runtime);
else showAsPage(engine, all("main")[0]);
