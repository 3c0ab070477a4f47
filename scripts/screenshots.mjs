// Retakes docs/images from the packaged extension in a real VS Code.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { launchEditor } from "../test/editor/harness/launch.mjs";

const files = Object.fromEntries(readdirSync("examples").map((name) => [name, readFileSync(`examples/${name}`)]));
const settings = {
  "workbench.colorTheme": "Dark Modern",
  "breadcrumbs.enabled": false,
  "editor.hover.above": false,
  "editor.fontSize": 13,
  "editor.stickyScroll.enabled": false,
};
const viewport = { width: 1600, height: 960 };
const editor = await launchEditor({ files, open: "first-experiment.bandit.json", settings, viewport });
const { page } = editor;

async function take(name, clip) {
  // Time for charts to be drawn and scroll bars to fade.
  await page.waitForTimeout(3000);
  await page.screenshot({ path: `docs/images/${name}.png`, clip });
}

async function run(example) {
  await editor.open(`${example}.bandit.json`);
  await editor.clickLens(/Run$/);
  await editor.lens("Rerun").waitFor();
  await editor.inlineResults.locator("img").first().waitFor();
  await editor.panel.getByRole("grid").first().waitFor();
  await page.mouse.move(0, viewport.height / 2);
}

async function chart(name) {
  await editor.choose("Chart", name);
  await page.mouse.move(0, viewport.height / 2);
  await page.waitForTimeout(1000);
  await editor.panel.getByText("Computing…").waitFor({ state: "detached" });
  await page.waitForTimeout(1000);
  return [...(await editor.panel.getByRole("figure").screenshot())];
}

/** Runs in the window, which has a canvas: PNGs two by two, on the colour of the first one's corner. */
async function collage(files) {
  const { createImageBitmap, OffscreenCanvas } = globalThis;
  const images = await Promise.all(files.map((bytes) => createImageBitmap(new Blob([new Uint8Array(bytes)]))));
  const [width, height] = ["width", "height"].map((side) => 32 + Math.max(...images.map((image) => image[side])));
  const canvas = new OffscreenCanvas(2 * width, 2 * height);
  const context = canvas.getContext("2d");
  context.drawImage(images[0], 0, 0, 1, 1, 0, 0, canvas.width, canvas.height);
  images.forEach((image, place) => context.drawImage(image, 16 + (place % 2) * width, 16 + (place >> 1) * height));
  return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
}

try {
  await editor.command("View: Toggle Primary Side Bar Visibility");
  await editor.hoverOver('"m-run"', "Source");
  await take("hover", { x: 48, y: 35, width: 1000, height: 560 });

  await run("first-experiment");
  await take("editor");

  await run("whole-field");
  const charts = [await chart("Ranking")];
  await run("own-threshold");
  charts.push(await chart("Against parameter"));
  await run("lin-shiau");
  await editor.panel.getByRole("rowheader", { name: "1,000" }).first().click();
  charts.push(await chart("Spread"), await chart("Timeline"));
  writeFileSync("docs/images/charts.png", new Uint8Array(await page.evaluate(collage, charts)));

  await editor.setTheme("Light Modern");
  await editor.panel.getByRole("button", { name: "Clear the selection" }).click();
  await editor.choose("Chart", "Against horizon");
  await editor.command("View: Toggle Maximize Editor Group");
  await page.setViewportSize({ width: 1800, height: 1000 });
  await page.mouse.move(0, viewport.height / 2);
  await take("tables");
} finally {
  await editor.close();
}
