import { render } from "preact";
import { App } from "./App";
import { restore } from "./state/stored";
import "./styles/app.css";

void restore().then(() => render(<App />, document.body));
