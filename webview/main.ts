import { h, render } from "preact";
import { Host } from "./host";
import { Panel } from "./panel";

// The service sets the pace: it sends no more until this has returned.
const host: Host = new Host((shown) => render(h(Panel, { host, shown }), document.body));
