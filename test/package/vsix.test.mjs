// The extension's package, made from what `npm test` has built.
import JSZip from "jszip";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { extensionBundles } from "../../scripts/notices.mjs";
import { packageExtension } from "../editor/harness/install.mjs";
import { expectNotices } from "./notices.mjs";

let files;
beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), "manyarms-"));
  ({ files } = await JSZip.loadAsync(readFileSync(packageExtension(folder))));
  rmSync(folder, { recursive: true });
});

test("the notices name the libraries in the extension, its threads and its panel, and no others", async () => {
  expectNotices(await files["extension/THIRD-PARTY-NOTICES.txt"].async("string"), {
    bundled: ["birpc", "jsonc-parser", "acorn", "preact", "chart.js", "pdfkit", "dejavu-fonts-ttf"],
    absent: ["commander", "vitest"],
  });
});

test("the notices have the licence of the PDF's font", async () => {
  expect(await files["extension/THIRD-PARTY-NOTICES.txt"].async("string")).toMatch(
    /Arimo Project[^]*SIL OPEN FONT LICENSE/,
  );
});

test("it holds no bundle that the notices leave out", () => {
  const bundles = Object.keys(files).flatMap((path) => path.match(/(?<=^extension\/dist\/).*(?=\.js$)/) ?? []);
  expect(bundles.sort()).toEqual(extensionBundles.toSorted());
});

test("its page starts with what to do in the editor, and asks for no clone", async () => {
  const page = await files["extension/readme.md"].async("string");
  expect(page.slice(0, 1000)).toContain("Many Arms: New Experiment");
  expect(page).not.toMatch(/\bclone\b|npm (install|start|test|run)|<!--/);
});
