import { h, render } from "preact";
import { Host } from "./host";
import { Panel } from "./panel";

let timer: ReturnType<typeof setTimeout> | undefined;
let nextDraw = 0;

// Rows can arrive faster than thousands of them can be drawn, so each drawing is followed by a rest four times as long.
function drawSoon(awaited: boolean): void {
  if (awaited) nextDraw = 0;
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
