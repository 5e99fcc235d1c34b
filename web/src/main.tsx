import "./style/page.css";
import "./style/board.css";
import "./style/panels.css";

import { render } from "preact";

import { App } from "./App";
import { fetchEngine } from "./engine";
import { messageOf } from "./words";

const root = document.getElementById("app") ?? document.body;
const page = await fetchEngine().then(
  (engine) => <App engine={engine} />,
  (error: unknown) => (
    <p class="splash" role="alert">
      The page cannot start. {messageOf(error)} It needs a browser from 2023 or later.
    </p>
  ),
);
root.replaceChildren();
render(page, root);
