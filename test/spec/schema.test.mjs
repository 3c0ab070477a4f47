import { readFileSync } from "node:fs";
import { getLanguageService, TextDocument } from "vscode-json-languageservice";
import { describe, expect, test } from "vitest";
import { referencePath, withFreshTables } from "../../scripts/generate.mjs";
import { priorFamilies } from "../../src/engine/priors/catalogue";
import { strategies } from "../../src/engine/strategies/catalogue";
import { readSpec } from "../../src/spec/read";
import { referenceParts } from "../../src/spec/reference";
import { schema } from "../../src/spec/schema";
import { filesOf } from "./helpers.mjs";

/** Asks the service behind VS Code's JSON mode, with the cursor at the ‸. */
function ask(method, marked) {
  const service = getLanguageService({});
  service.configure({
    schemas: [{ uri: "test:schema", fileMatch: ["*"], schema: JSON.parse(JSON.stringify(schema)) }],
  });
  const document = TextDocument.create("file:///a.bandit.json", "json", 1, marked.replace("‸", ""));
  const tree = service.parseJSONDocument(document);
  if (method === "doValidation")
    return service.doValidation(document, tree, { comments: "error", trailingCommas: "error" });
  return service[method](document, document.positionAt(marked.indexOf("‸")), tree);
}

const inExperiment = (text) => `{ "experiments": [{ ${text} }] }`;
const completions = async (text) => (await ask("doComplete", text)).items;
const labels = async (text) =>
  (await completions(inExperiment(text))).map(({ label }) => label.replaceAll('"', "")).sort();
const types = (catalogue) => catalogue.map(({ type }) => type).sort();

describe("in an editor that knows only the schema", () => {
  test.each([
    ['"strategies": [{ "type": "‸" }]', types(strategies)],
    ['"prior": { "type": "mixture", "components": [{ "prior": { "type": ‸ } }] }', types(priorFamilies)],
    ['"prior": [{ "type": "beta", "a": 1, ‸ }]', ["b", "max", "min"]],
    ['"horizon": { "from": 1, ‸ }', ["factor", "step", "to"]],
  ])("completion at %s offers what fits", async (text, expected) => {
    expect(await labels(text)).toEqual(expected);
  });

  test("a key has its help", async () => {
    const { contents } = await ask("doHover", inExperiment('"repli‸cates": 5'));
    expect(JSON.stringify(contents)).toContain("Default: `10000`");
  });

  test("no fault is found, so that none is shown twice", async () => {
    const keys = '/* fine */ "prior": { "type": "beta", "c": 1 }, "horizon": 0.5, "strategies": ["m-rum", {}], "x": 1,';
    expect(await ask("doValidation", inExperiment(keys))).toEqual([]);
  });
});

describe("the reference", () => {
  const page = readFileSync(referencePath, "utf8").replaceAll("\r\n", "\n");

  test("is up to date; `node scripts/generate.mjs` renews it", async () => {
    expect(page).toBe(await withFreshTables(page, referenceParts));
    for (const name in referenceParts) expect(page).toContain(`<!-- generated: ${name} -->`);
  });

  test("opens with a spec that has as many rows as it says", () => {
    const [, example, rows] = /```jsonc\n(.*?)```\s+This gives (\d+) rows/s.exec(page);
    expect(readSpec(example, filesOf()).experiments[0].cases).toHaveLength(Number(rows));
  });
});
