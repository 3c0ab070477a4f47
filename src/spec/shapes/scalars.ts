import type { NumberKey } from "../../engine/keys";
import { type Limit, limits, pastLimit } from "../limits";
import { joined, oneOf } from "../wording";
import { grouped } from "../../text/numbers";
import { keyOf, offers, refined, reportMismatch, type Shape } from "./shape";

export type Bounds = Partial<Pick<NumberKey, "whole" | "min" | "max">>;

export function fits(value: number, { whole, min = -Infinity, max = Infinity }: Bounds): boolean {
  return (whole ? Number.isSafeInteger(value) : Number.isFinite(value)) && value >= min && value <= max;
}

export function describeBounds({ whole, min, max }: Bounds): string {
  const kind = whole ? "a whole number" : "a number";
  if (min === undefined) return kind;
  return max === undefined ? `${kind} from ${grouped(min)} up` : `${kind} from ${grouped(min)} to ${grouped(max)}`;
}

export function number(bounds: Bounds = {}, orElse = ""): Shape<number> {
  const takes = describeBounds(bounds) + orElse;
  return {
    takes,
    hints: {},
    read(node, reading) {
      // Adding 0 turns -0, which would not survive JSON, into 0.
      if (node.type === "number" && fits(node.value, bounds)) return node.value + 0;
      const meant = node.type === "string" ? Number(node.value.trim() || NaN) : NaN;
      return reportMismatch(node, reading, takes, fits(meant, bounds) ? String(meant) : undefined);
    },
  };
}

function textUpTo(limit: Limit, takes: string): Shape<string> {
  return {
    takes,
    hints: { defaultSnippets: [{ label: '""', body: "$1" }] },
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

export const text = textUpTo(limits.textLength, "text");

// JSON reads the \n of "data\new.csv" as a line break, without complaint.
export const path = refined(textUpTo(limits.textLength, "a path from the spec's folder"), (name, node, reading) =>
  /\p{Cc}/u.test(name) ? reading.report(node, "A backslash must be doubled. In a path, use `/` for `\\`.") : name,
);

export function formulaText(variables: string[]): Shape<string> {
  return textUpTo(limits.formulaLength, `an expression in ${joined(variables, "and")}`);
}

export const flag: Shape<boolean> = {
  takes: "`true` or `false`",
  hints: offers(true, false),
  read(node, reading) {
    if (node.type === "boolean") return node.value;
    const meant = String(node.value).toLowerCase();
    return reportMismatch(node, reading, flag.takes, meant === "true" || meant === "false" ? meant : undefined);
  },
};

export function choice<Word extends string>(words: readonly Word[], what?: string): Shape<Word> {
  const takes = oneOf(words.map((word) => `"${word}"`));
  return {
    takes,
    hints: offers(...words),
    read(node, reading) {
      if (node.type !== "string") return reportMismatch(node, reading, takes);
      if (words.includes(node.value)) return node.value;
      return reading.reportUnknown(node, node.value, what ?? `a choice for ${keyOf(node)}`, words);
    },
  };
}
