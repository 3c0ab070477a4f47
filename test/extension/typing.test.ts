import { expect, test } from "vitest";
import { fileSlotAt } from "../../src/extension/service/typing";

test.each([
  ['{ "type": "data", "file": "|" }', "csv"],
  ['{ "type": "module", "file": "str|" }', "js"],
  ['{ "published": { "file": | } }', "csv"],
])("%s asks for a %s file", (marked, extension) => {
  expect(fileSlotAt(marked.replace("|", ""), marked.indexOf("|")).extensions).toContain(extension);
});

test("other keys ask for no file", () => {
  expect(fileSlotAt('{ "name": "" }', 11)).toBeUndefined();
});
