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
    // A lens moves if its line grows too long meanwhile, as when a likely time comes.
    const { x, y, width, height } = await locator.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    const since = Date.now();
    await page.mouse.down();
    await page.mouse.up();
    return first(since, (sight) => sight.click);
  }
  /** When the panel or the inline result first showed other rates than it did at this time. */
  function newRates(since, place) {
    const before = sights.findLast((sight) => sight.time < since && place in sight)?.[place];
    return first(since, (sight) => sight[place] && sight[place] !== before);
  }
  return { first, click, newRates };
}

/** Runs in the window and in each of its frames. */
function report() {
  const { addEventListener, MutationObserver, requestAnimationFrame } = globalThis;
  const tell = (time, sight) => console.debug(JSON.stringify({ time: Math.round(time), ...sight }));
  const onClick = ({ timeStamp }) => tell(performance.timeOrigin + timeStamp, { click: true });
  const afterPaint = (act) =>
    requestAnimationFrame(() => globalThis.scheduler.postTask(act, { priority: "user-blocking" }));

  /** The simulated and exact rates on a table's first line. A formula's figure does not count. */
  function ratesIn(table) {
    const titles = [...(table?.querySelectorAll("thead tr:last-child th") ?? [])];
    const texts = [...(table?.querySelector("tbody tr")?.children ?? [])].map((cell) => cell.textContent.trim());
    const isRate = (place) => !/^(Berry|Estimate|Asymptotic|Lower)/.test(titles[place].textContent.trim());
    return texts.filter((text, place) => /^0\.\d{4}/.test(text) && isRate(place)).join();
  }

  let last;
  function look() {
    const { document } = globalThis;
    const sight =
      document.title === "Many Arms"
        ? {
            panel: ratesIn(document.querySelector("table")),
            running: document.querySelector("header progress") !== null,
          }
        : { inline: ratesIn(document.querySelector(".review-widget table")) };
    if (JSON.stringify(sight) !== last) afterPaint(() => tell(performance.timeOrigin + performance.now(), sight));
    last = JSON.stringify(sight);
  }

  // A webview replaces its document and then writes it anew, which drops observers and listeners.
  const observer = new MutationObserver(look);
  setInterval(() => {
    observer.observe(globalThis.document, { subtree: true, childList: true, characterData: true });
    addEventListener("pointerup", onClick, true);
    look();
  }, 100);
}
