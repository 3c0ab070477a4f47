import { h, render } from "preact";
import { Host, type Urgency } from "./host";
import { Panel } from "./panel";

/** In milliseconds. */
const patienceForRows = 300;

let timer: ReturnType<typeof setTimeout> | undefined;
let nextDraw = 0;

// Rows can arrive faster than thousands of them can be drawn, so each drawing is followed by a rest four times as long.
function drawSoon(urgency: Urgency): void {
  if (urgency === "now") nextDraw = 0;
  else if (urgency === "rows follow") nextDraw = performance.now() + patienceForRows;
  else if (timer !== undefined) return;
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = undefined;
    const start = performance.now();
    render(h(Panel, { host, shown: host.shown() }), document.body);
    nextDraw = start + 5 * (performance.now() - start);
  }, nextDraw - performance.now());
}

const host = new Host(drawSoon);
