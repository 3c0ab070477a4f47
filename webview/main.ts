import { h, render } from "preact";
import { Host } from "./host";
import { Panel } from "./panel";

let scheduled = false;
let nextDraw = 0;

// Rows can arrive faster than thousands of them can be drawn, so each drawing is followed by a rest twice as long.
function drawSoon(): void {
  if (scheduled) return;
  scheduled = true;
  setTimeout(() => {
    scheduled = false;
    const start = performance.now();
    render(h(Panel, { host, shown: host.shown() }), document.body);
    nextDraw = start + 3 * (performance.now() - start);
  }, nextDraw - performance.now());
}

const host = new Host(drawSoon);
