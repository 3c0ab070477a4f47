import { readFileSync } from "node:fs";
import { getLanguageService, TextDocument } from "vscode-json-languageservice";
import { describe, expect, test } from "vitest";
import { referencePath, withFreshTables } from "../../scripts/generate.mjs";
import { priorFamilies } from "../../src/engine/priors/catalogue";
import { strategies, strategyOf } from "../../src/engine/strategies/catalogue";
import { readSpec } from "../../src/spec/read";
import { referenceParts } from "../../src/spec/reference";
import { schema } from "../../src/spec/schema";
import { filesOf, problemsIn, specText } from "./helpers.mjs";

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

describe("completion offers", () => {
  test.each([
    ['"strategies": [‸]', types(strategies)],
    ['"strategies": ["m-‸"]', types(strategies)],
    ['"strategies": [{ "type": "‸" }]', types(strategies)],
    ['"strategies": [{ ‸ }]', ["type"]],
    ['"strategies": [{ "type": "m-run", ‸ }]', ["assumedPrior", "label", "m"]],
    ['"strategies": [{ "type": "m-run", "assumedPrior": { "type": "uniform", ‸ } }]', ["max", "min"]],
    ['"prior": ‸', types(priorFamilies)],
    ['"prior": [{ "type": "beta", "a": 1, ‸ }]', ["b", "max", "min"]],
    ['"prior": { "type": "mixture", "components": [{ "prior": { "type": ‸ } }] }', types(priorFamilies)],
    ['"horizon": { "from": 1, ‸ }', ["factor", "step", "to"]],
    ['"charts": [{ "scale": ‸ }]', ["linear", "log", "log-x", "log-y"]],
  ])("at %s just what fits", async (text, expected) => {
    expect(await labels(text)).toEqual(expected);
  });

  test("a key's named values", async () => {
    expect(await labels('"strategies": [{ "type": "m-run", "m": ‸ }]')).toEqual(
      expect.arrayContaining(["auto", "best"]),
    );
  });

  test.each(["‸", '{ "experiments": [‸] }', specText({ strategies: ["‸"] }), specText({ prior: "‸" })])(
    "snippets that are sound as they stand (%#)",
    async (marked) => {
      const text = marked.replace('"‸"', "‸");
      const snippets = await completions(text);
      expect(snippets.length).toBeGreaterThan(0);
      for (const { insertText } of snippets) {
        const inserted = insertText.replace(/\$\{\d+:((?:\\.|[^}])*)\}/g, "$1").replace(/\\(.)/g, "$1");
        const [, file = "none"] = /"file": "(.*?)"/.exec(inserted) ?? [];
        expect(problemsIn(text.replace("‸", inserted), { [file]: "rate\n0.5" })).toEqual([]);
      }
    },
  );
});

test.each([
  ['"strategies": ["two-‸target"]', strategyOf("two-target").citation],
  ['"strategies": [{ "type": "c‸bt" }]', strategyOf("cbt").citation],
  ['"strategies": [{ "type": "m-run", "‸m": 3 }]', strategyOf("m-run").keys.m.help],
  ['"prior": { "type": "be‸ta" }', priorFamilies.find(({ type }) => type === "beta").help],
  ['"repli‸cates": 5', "Default: `10000`"],
])("a hover at %s gives its help", async (text, help) => {
  expect(
    [(await ask("doHover", inExperiment(text))).contents]
      .flat()
      .map((part) => part.value ?? part)
      .join(),
  ).toContain(help);
});

test.each([
  '/* fine */ "prior": "uniform", "horizon": 5, "strategies": ["i-i",],',
  '"prior": { "type": "beta", "a": "x", "c": 1 }, "horizon": 0.5, "strategies": ["m-rum", 5, {}], "exact": 3, "x": 1',
  '"prior": "uniform" "horizon": 5, "strategies": ["i-i"]',
  '"prior": "uniform", "horizon": 5, "horizon": 6, "strategies": ["i-i"]',
])("the editor finds fault with %s only where we say that it does", async (keys) => {
  const text = inExperiment(keys);
  const theirs = await ask("doValidation", text);
  expect(theirs.length > 0).toBe(problemsIn(text).some(({ knownToSchema }) => knownToSchema));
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
