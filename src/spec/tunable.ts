// A strategy's number: written out, a named value such as "auto", or an expression in the horizon.
import { evaluate } from "../engine/expression";
import type { NamedValue, NumberKey } from "../engine/keys";
import { type Formula, readFormula } from "./formula";
import type { Reading } from "./reading";
import { boundsOf } from "./catalogue-entry";
import { examples, wordOffer } from "./shapes/offers";
import { describeBounds, fits, number } from "./shapes/scalars";
import { keyOf, reportMismatch, type JsonShape } from "./shapes/shape";
import { joined, likeliest, quoted } from "./wording";
import { grouped } from "../text/numbers";

export type Tunable = number | NamedValue | Formula;

export const namedValues: Record<NamedValue, string> = {
  auto: "The value that the strategy's source recommends.",
  asymptotic: "The value that a theorem gives in closed form, as the horizon grows.",
  best: "The smallest value with the least exact failure rate, for infinitely many arms. One key at a time.",
};

export function tunableShape(key: NumberKey): JsonShape<Tunable> {
  const named = key.named ?? [];
  const takes = joined([describeBounds(key), ...named.map((name) => `\`"${name}"\``), "an expression in `n`"]);
  const plain = number(boundsOf(key));
  return {
    takes,
    schema: { examples: named },
    offers: (place) => [
      ...plain.offers(place),
      ...named.map((name) => wordOffer(name, namedValues[name])),
      ...examples("expression", [key.whole ? "sqrt(n)" : "1 / sqrt(n)"]).map((offer) => ({
        ...offer,
        detail: "an expression in n",
      })),
    ],
    read(node, reading) {
      if (node.type !== "string") return plain.read(node, reading);
      if (named.includes(node.value)) return node.value;
      const isWord = /^\s*([a-z]{4,}\s*)?$/i.test(node.value);
      if (!isWord) return readFormula(node, ["n"], reading);
      const meant = likeliest(node.value, Object.keys(namedValues));
      if (!meant) return reportMismatch(node, reading, takes);
      if (named.includes(meant as NamedValue)) return reading.reportUnknown(node, node.value, "a named value", named);
      return reading.report(node, `${keyOf(node)} has no ${quoted(meant)} value here: use ${takes}.`);
    },
  };
}

export function valueAtHorizon(
  formula: Formula,
  key: NumberKey,
  horizon: number | "unknown",
  reading: Reading,
): number | undefined {
  if (horizon === "unknown") {
    return reading.report(formula.span, "An expression needs `n`, and `assumedHorizon` is unknown. Give a number.");
  }
  const raw = evaluate(formula.expression, { n: horizon });
  const value = (key.whole && Number.isFinite(raw) ? Math.max(key.min, Math.round(raw)) : raw) + 0;
  if (fits(value, key)) return value;
  const found = Number.isNaN(raw) ? "has no value" : `gives ${grouped(value)}`;
  const message = `At n = ${grouped(horizon)}, ${quoted(formula.text)} ${found}: it must give ${describeBounds(key)}.`;
  return reading.report(formula.span, message);
}
