import { expect, test } from "vitest";
import { fileNameFault } from "../../src/text/file-names";

test.each([
  ["no name", "", /^Type a name\.$/],
  ["300 letters", "a".repeat(300), /too long/],
  ["100 characters of three bytes", "腕".repeat(100), /too long/],
  ["a path", "a/b", /none of/],
  ["the folder above", "..", /reserve/],
  ["a device of Windows", "NUL", /reserve/],
])("%s is refused with its own advice", (_, name, advice) => expect(fileNameFault(name)).toMatch(advice));

test.each(["control", "Größe 2.1", "a".repeat(200)])("name %# is accepted", (name) => {
  expect(fileNameFault(name)).toBeUndefined();
});
