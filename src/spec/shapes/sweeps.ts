import type { Node } from "jsonc-parser";
import { limits, pastLimit } from "../limits";
import type { Reading } from "../reading";
import { single, type Sweep, tidied } from "../sweep";
import { quoted } from "../wording";
import { oneOrMore } from "./lists";
import { type Filled, record, type RecordShape } from "./record";
import { type Bounds, number } from "./scalars";
import { refined, type Shape } from "./shape";

type Range = Record<"from" | "to" | "step" | "factor", number>;

export function rangeKeys(bounds: Bounds): RecordShape<Range> {
  return record("a range", {
    from: { shape: number(bounds), required: true, help: "The first value." },
    to: { shape: number(bounds), required: true, help: "Where to stop. It is included if a step lands on it." },
    step: { shape: number(), help: "What to add each time. Give this or `factor`." },
    factor: { shape: number({ min: 0 }), help: "What to multiply by each time. Give this or `step`." },
  });
}

function readRange(
  { node, values, sound }: Filled<Range>,
  whole: boolean,
  reading: Reading,
): Sweep<number> | undefined {
  if (!sound) return;
  const { from, to, step, factor } = values as Partial<Range> & Pick<Range, "from" | "to">;
  if ((step === undefined) === (factor === undefined)) {
    return reading.report(node, "A range needs either `step` or `factor`, and not both.");
  }
  const steps = from === to ? 0 : step === undefined ? Math.log(to / from) / Math.log(factor!) : (to - from) / step;
  if (from !== to && !(steps > 0 && steps < Infinity)) {
    const fix =
      step === undefined
        ? `\`factor\` must be ${Math.abs(to) > Math.abs(from) ? "above 1" : "between 0 and 1"}, and neither end 0`
        : `\`step\` must be ${to > from ? "above" : "below"} 0`;
    return reading.report(node, `This range never gets from ${from} to ${to}: ${fix}.`);
  }
  const slack = 1e-9 * Math.max(1, steps);
  const valueAt = (index: number): number => {
    if (index === 0) return from;
    if (Math.abs(index - steps) <= slack) return to;
    const value = step === undefined ? from * factor! ** index : from + index * step;
    return whole ? Math.round(value) : tidied(value, step === undefined ? value : from);
  };
  let count = Math.floor(steps + slack) + 1;
  // A step just past the end may be rounded back onto it.
  if (valueAt(count - 1) !== to && valueAt(count) === to) count++;
  if (count > limits.rows.most) return reading.report(node, pastLimit(limits.rows));
  return { count, values: () => Array.from({ length: count }, (_, index) => valueAt(index)) };
}

const rangeSnippets = [
  { label: "list", description: "A row for each value", bodyText: "[$1]" },
  { label: "range by step", bodyText: '{ "from": $1, "to": $2, "step": $3 }' },
  { label: "range by factor", bodyText: '{ "from": $1, "to": $2, "factor": ${3:2} }' },
];

/** One value, a range of numbers within the bounds, or a list of either. */
export function sweepOf<T>(item: Shape<T>, bounds: Bounds): Shape<Sweep<T | number>> {
  const range = refined(rangeKeys(bounds), (filled, _, reading) => readRange(filled, !!bounds.whole, reading));
  const one = refined(item, single);
  const part: Shape<Sweep<T | number>> = {
    takes: item.takes,
    hints: { ...item.hints, ...range.hints },
    read: (node, reading) => (node.type === "object" ? range : one).read(node, reading),
  };
  const shape = oneOrMore(part, `${item.takes}, or a sweep`);
  const defaultSnippets = [...((item.hints.defaultSnippets as unknown[]) ?? []), ...rangeSnippets];
  return refined({ ...shape, hints: { ...shape.hints, defaultSnippets } }, (sweep, node, reading) => {
    if (node.type === "array") reportRepeats(node.children!, reading);
    return { count: sweep.count, values: () => [...new Set(sweep.values())] };
  });
}

function reportRepeats(items: Node[], reading: Reading): void {
  const seen = new Set<unknown>();
  for (const item of items.filter(({ type }) => type === "number" || type === "string")) {
    if (seen.has(item.value)) reading.report(item, `${quoted(String(item.value))} is listed twice: remove one.`);
    seen.add(item.value);
  }
}
