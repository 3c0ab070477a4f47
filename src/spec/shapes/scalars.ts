import type { NumberKey } from "../../engine/keys";
import { type Limit, limits, pastLimit } from "../limits";
import { joined, likeliest, oneOf } from "../wording";
import { grouped } from "../../text/numbers";
import { meantNumber } from "../meant-number";
import { tidied } from "../sweep";
import { examples, wordOffer } from "./offers";
import { keyOf, reportMismatch, type JsonShape } from "./shape";

export type Bounds = Partial<Pick<NumberKey, "whole" | "min" | "max" | "example">>;

export function fits(value: number, { whole, min = -Infinity, max = Infinity }: Bounds): boolean {
  return (whole ? Number.isSafeInteger(value) : Number.isFinite(value)) && value >= min && value <= max;
}

export function describeBounds({ whole, min, max }: Bounds): string {
  const kind = whole ? "a whole number" : "a number";
  if (min === undefined) return kind;
  return max === undefined ? `${kind} from ${grouped(min)} up` : `${kind} from ${grouped(min)} to ${grouped(max)}`;
}

/** Three evenly spread values to offer, starting from the example. */
export function examplesWithin({ whole, min = 0, max, example = Math.max(min, whole ? 10 : 0.1) }: Bounds): number[] {
  const step = max === 1 && !(example > 0 && example < 0.01) ? (example < 0.5 ? 0.1 : -0.1) : example || 1;
  return [0, 1, 2].map((steps) => tidied(example + steps * step) || 0);
}

export function number(bounds: Bounds = {}, orElse = ""): JsonShape<number> {
  const takes = describeBounds(bounds) + orElse;
  return {
    takes,
    schema: {},
    offers: () => examples("number", examplesWithin(bounds)),
    read(node, reading) {
      // Adding 0 turns -0, which would not survive JSON, into 0.
      if (node.type === "number" && fits(node.value, bounds)) return node.value + 0;
      const isPercentage = node.type === "number" && bounds.max === 1 && node.value >= 5;
      const meant =
        node.type === "string" ? meantNumber(node.value) : isPercentage ? meantNumber(`${node.value}%`) : NaN;
      return reportMismatch(node, reading, takes, fits(meant, bounds) ? String(meant) : undefined);
    },
  };
}

/** A number, or one word. */
export function numberOr<Word extends string>(bounds: Bounds, word: Word, help: string): JsonShape<number | Word> {
  const plain = number(bounds, `, or \`"${word}"\``);
  return {
    takes: plain.takes,
    schema: { examples: [word] },
    offers: (place) => [wordOffer(word, help), ...plain.offers(place)],
    read(node, reading) {
      if (node.value === word) return word;
      const isMisspelt = node.type === "string" && likeliest(node.value, [word]);
      return isMisspelt ? reportMismatch(node, reading, plain.takes, `"${word}"`) : plain.read(node, reading);
    },
  };
}

/** The first of the `texts` that is accepted is offered as an example. */
export function textUpTo(limit: Limit, takes: string, texts: string[] = []): JsonShape<string> {
  return {
    takes,
    schema: {},
    offers: () => examples("text", texts),
    read(node, reading) {
      if (node.type !== "string") return reportMismatch(node, reading, `${takes} in double quotes`);
      if (node.value.length > limit.most) return reading.report(node, pastLimit(limit));
      if (!node.value.trim())
        return reading.report(node, `${keyOf(node)} is empty: write ${takes} between the quotes.`);
      if (node.value.includes("\uFFFD")) {
        return reading.report(node, "A character here could not be read. Save the file as UTF-8, or type it again.");
      }
      return node.value;
    },
  };
}

export function text(...examples: string[]): JsonShape<string> {
  return textUpTo(limits.textLength, "text", examples);
}

export function formulaText(variables: string[], example: string): JsonShape<string> {
  return textUpTo(limits.formulaLength, `an expression in ${joined(variables, "and")}`, [example]);
}

export const flag: JsonShape<boolean> = {
  takes: "`true` or `false`",
  schema: { examples: [true, false] },
  // Most flags are on by default, so whoever writes one wants it off.
  offers: () => [wordOffer(false), wordOffer(true)],
  read(node, reading) {
    if (node.type === "boolean") return node.value;
    const meant = String(node.value).toLowerCase();
    return reportMismatch(node, reading, flag.takes, meant === "true" || meant === "false" ? meant : undefined);
  },
};

export const flagOffByDefault: JsonShape<boolean> = { ...flag, offers: () => [wordOffer(true), wordOffer(false)] };

export function choice<Word extends string>(words: readonly Word[], what?: string): JsonShape<Word> {
  const takes = oneOf(words.map((word) => `"${word}"`));
  return {
    takes,
    schema: { examples: words },
    offers: () => words.map((word) => wordOffer(word)),
    read(node, reading) {
      if (node.type !== "string") return reportMismatch(node, reading, takes);
      if (words.includes(node.value)) return node.value;
      return reading.reportUnknown(node, node.value, what ?? `a choice for ${keyOf(node)}`, words);
    },
  };
}
