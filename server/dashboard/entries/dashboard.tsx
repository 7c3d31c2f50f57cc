import "../styles/base.css";
import "../styles/frame.css";
import "../styles/components.css";
import "../styles/forms.css";
import { render } from "preact";
import { App } from "../frame/app.js";

render(<App />, document.body);
