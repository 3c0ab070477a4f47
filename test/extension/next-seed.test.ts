import { expect, test } from "vitest";
import { nextSeed } from "../../src/extension/service/next-seed";
import { outline } from "../../src/spec/outline";

function reseeded(text, seed) {
  const { span, text: insert } = nextSeed(text, { span: outline(text)[0].span, seed });
  return text.slice(0, span.offset) + insert + text.slice(span.offset + span.length);
}

test("a new seed replaces the written one, and nothing else", () => {
  expect(reseeded('{"experiments": [{"seed": 7 /* lucky */, "horizon": [1,2]}]}', 7)).toBe(
    '{"experiments": [{"seed": 8 /* lucky */, "horizon": [1,2]}]}',
  );
});

test("a first seed takes the layout of the key before it", () => {
  expect(reseeded('{"experiments": [{\r\n\t"horizon": [1,2],\r\n}]}', 1)).toBe(
    '{"experiments": [{\r\n\t"horizon": [1,2],\r\n\t"seed": 2,\r\n}]}',
  );
});

test("a comment at the end of the last key's line stays there", () => {
  expect(reseeded('{"experiments": [{\n  "horizon": 5 // short\n}]}', 1)).toBe(
    '{"experiments": [{\n  "horizon": 5, // short\n  "seed": 2\n}]}',
  );
});

test("the seed after the greatest is 0", () => {
  expect(reseeded('{"experiments": [{"seed": 9007199254740991}]}', 2 ** 53 - 1)).toBe('{"experiments": [{"seed": 0}]}');
});
