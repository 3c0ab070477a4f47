// What a window shows, and when. Times are taken in the pages themselves, so they leave out this driver's own delays.
import { setTimeout as sleep } from "node:timers/promises";

export async function watch(page) {
  const sights = [];
  page.on("console", (message) => message.text().startsWith('{"time"') && sights.push(JSON.parse(message.text())));
  await page.addInitScript(report);
  await page.evaluate(report);

  /** The time of the first sight that matches, from `since` on. */
  async function first(since, matches) {
    for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(100)) {
      const sight = sights.find((sight) => sight.time >= since && matches(sight));
      if (sight) return sight.time;
    }
    throw new Error(`The window never showed ${matches}.`);
  }
  async function click(locator) {
    // Playwright's own checks before and after a click would compete with the answer to it.
    await locator.hover();
    await sleep(300);
    const since = Date.now();
    await page.mouse.down();
    await page.mouse.up();
    return first(since, (sight) => sight.click);
  }
  return { first, click };
}

/** Runs in the window and in each of its frames. */
function report() {
  const { addEventListener, MutationObserver, requestAnimationFrame } = globalThis;
  const tell = (time, sight) => console.debug(JSON.stringify({ time: Math.round(time), ...sight }));
  const onClick = ({ timeStamp }) => tell(performance.timeOrigin + timeStamp, { click: true });
  const afterPaint = (act) => requestAnimationFrame(() => globalThis.scheduler.postTask(act, { priority: "user-blocking" }));

  /** Whether a line of the table has a simulated or exact rate. A formula's figure does not count. */
  function hasRate(table) {
    const titles = [...(table?.querySelectorAll("thead tr:last-child th") ?? [])];
    const cells = [...(table?.querySelector("tbody tr")?.children ?? [])];
    const isRate = (place) => !/^(Berry|Estimate|Asymptotic|Lower)/.test(titles[place].textContent.trim());
    return cells.some((cell, place) => /^\s*0\.\d{4}/.test(cell.textContent) && isRate(place));
  }

  let last;
  function look() {
    const { document } = globalThis;
    const sight =
      document.title === "Many Arms"
        ? {
            panel: hasRate(document.querySelector("table")) && document.querySelector("h1").textContent,
            running: document.querySelector("header progress") !== null,
          }
        : { inline: hasRate(document.querySelector(".review-widget table")) };
    if (JSON.stringify(sight) !== last) afterPaint(() => tell(performance.timeOrigin + performance.now(), sight));
    last = JSON.stringify(sight);
  }

  // A webview replaces its document and then writes it anew, which drops observers and listeners.
  const observer = new MutationObserver(look);
  setInterval(() => {
    observer.observe(globalThis.document, { subtree: true, childList: true, characterData: true });
    addEventListener("pointerup", onClick, true);
  }, 100);
}
