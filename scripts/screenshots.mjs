// Retakes docs/images from the packaged extension in a real VS Code.
import { readdirSync, readFileSync } from "node:fs";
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

async function run() {
  await editor.clickLens(/Run$/);
  await editor.lens("Rerun").waitFor();
  await editor.inlineResults.locator("img").first().waitFor();
  await editor.panel.getByRole("grid").waitFor();
  await page.mouse.move(0, viewport.height / 2);
}

try {
  await editor.command("View: Toggle Primary Side Bar Visibility");
  await editor.lens("Run all").waitFor();
  await editor.word('"auto"').hover();
  await editor.hover.getByText("Source").waitFor();
  await take("hover", { x: 48, y: 35, width: 1000, height: 560 });

  await run();
  await take("editor");

  await editor.setTheme("Light Modern");
  await editor.open("lin-shiau.bandit.json");
  await run();
  await take("tables");
} finally {
  await editor.close();
}
