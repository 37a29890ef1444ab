import "./styles/theme.css";
import "./styles/frame.css";
import "./styles/parts.css";
import "./styles/change.css";
import "./styles/diff.css";
import "./styles/timeline.css";
import "./styles/share.css";
import { render } from "preact";
import { App } from "./app.tsx";
import { enter } from "./client/api.ts";
import { listenForKeys } from "./client/keys.ts";
import { listenForRings } from "./client/rings.ts";
import { restoreTheme } from "./parts/theme.tsx";

restoreTheme();
await enter();
listenForRings();
listenForKeys();
render(<App />, document.body);
