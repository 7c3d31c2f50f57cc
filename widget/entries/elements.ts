// Loaded by widget.js, on pages that use one of these.
import corridorCss from "../elements/corridor.css";
import { Corridor } from "../elements/corridor.js";
import { defineElement } from "../elements/define.js";
import { highlightLinks } from "../elements/highlight.js";
import historyCss from "../elements/history.css";
import { History } from "../elements/history.js";
import ratingCss from "../elements/rating.css";
import { Rating } from "../elements/rating.js";

const { runtime } = window.desirepath;

defineElement("desirepath-history", historyCss, History, runtime);
defineElement("desirepath-rating", ratingCss, Rating, runtime);
defineElement("desirepath-corridor", corridorCss, Corridor, runtime);
highlightLinks(runtime);
