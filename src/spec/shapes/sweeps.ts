import { findNodeAtLocation, type Node } from "jsonc-parser";
import { changeTo, endOf, replacing } from "../edits";
import { limits, pastLimit } from "../limits";
import type { Reading } from "../reading";
import { single, type Sweep, tidied } from "../sweep";
import { quoted } from "../wording";
import { oneOrMore } from "./lists";
import { type WrittenObject, record, type RecordShape } from "./record";
import { examples } from "./offers";
import { type Bounds, examplesWithin, number } from "./scalars";
import { offering, refined, type Schema, type JsonShape } from "./shape";

type Range = Record<"from" | "to" | "step" | "factor", number>;

export function rangeKeys(bounds: Bounds): RecordShape<Range> {
  const [from, second, to] = examplesWithin(bounds);
  const step = tidied(second - from);
  const either = (shape: JsonShape<number>, ...values: number[]): JsonShape<number> =>
    offering(shape, () => examples("number", values));
  const keys = record<Range>("a range", {
    from: { shape: number(bounds), required: true, help: "The first value." },
    to: {
      shape: either(number(bounds), to, from),
      required: true,
      help: "Where to stop. It is included if a step lands on it.",
    },
    step: { shape: either(number(), step, -step), help: "What to add each time. Give this or `factor`." },
    factor: { shape: either(number({ min: 0 }), 2, 0.5), help: "What to multiply by each time. Give this or `step`." },
  });
  return offering(keys, () => [
    ...examples("range by step", [{ from, to, step }]),
    ...(bounds.max === 1
      ? []
      : examples("range by factor", [{ from: from || second, to: 8 * (from || second), factor: 2 }])),
  ]);
}

function readRange(
  { node, nodes, values, sound }: WrittenObject<Range>,
  whole: boolean,
  reading: Reading,
): Sweep<number> | undefined {
  if (!sound) return;
  const { from, to, step, factor } = values as Partial<Range> & Pick<Range, "from" | "to">;
  if ((step === undefined) === (factor === undefined)) {
    return reading.report(node, "A range needs either `step` or `factor`, and not both.", {
      unfinished: step === undefined,
    });
  }
  const steps = from === to ? 0 : step === undefined ? Math.log(to / from) / Math.log(factor!) : (to - from) / step;
  if (from !== to && !(steps > 0 && steps < Infinity)) {
    const advice =
      step === undefined
        ? `\`factor\` must be ${Math.abs(to) > Math.abs(from) ? "above 1" : "between 0 and 1"}, and neither end 0`
        : `\`step\` must be ${to > from ? "above" : "below"} 0`;
    const swapped = [replacing(nodes.from!, String(to)), replacing(nodes.to!, String(from))];
    const reversed =
      step === undefined ? { title: "Swap its ends", edits: swapped } : changeTo(nodes.step!, String(-step));
    const fix = steps < 0 && steps > -Infinity ? reversed : undefined;
    return reading.report((nodes.step ?? nodes.factor)!, `This range never gets from ${from} to ${to}: ${advice}.`, {
      fix,
    });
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
  if (reading.options.isTrial && count > 2) return { count: 2, values: () => [from, valueAt(count - 1)] };
  return { count, values: () => Array.from({ length: count }, (_, index) => valueAt(index)) };
}

/** One value, a range of numbers within the bounds, or a list of either. An object with `itemKey` is one value. */
export function sweepOf<T>(item: JsonShape<T>, bounds: Bounds, itemKey?: string): JsonShape<Sweep<T | number>> {
  const range = refined(rangeKeys(bounds), (filled, _, reading) => readRange(filled, !!bounds.whole, reading));
  const one = refined(item, single);
  const shapeOf = (node: Node): JsonShape<Sweep<T | number>> =>
    node.type === "object" && !(itemKey && findNodeAtLocation(node, [itemKey])) ? range : one;
  const part: JsonShape<Sweep<T | number>> = {
    takes: item.takes,
    schema: {
      ...item.schema,
      properties: { ...(range.schema.properties as Schema), ...(item.schema.properties as Schema) },
    },
    offers: (place) => [...item.offers(place), ...range.offers(place)],
    fieldsOf: (node) => shapeOf(node).fieldsOf?.(node) ?? {},
    read: (node, reading) => shapeOf(node).read(node, reading),
  };
  const values = examples("list", [examplesWithin(bounds)]);
  const shape = offering(oneOrMore(part, `${item.takes}, or a sweep`), (place) => [...part.offers(place), ...values]);
  return refined(shape, (sweep, node, reading) => {
    if (node.type === "array") reportRepeats(node.children!, reading);
    return { count: sweep.count, values: () => [...new Set(sweep.values())] };
  });
}

function reportRepeats(items: Node[], reading: Reading): void {
  const seen = new Set<unknown>();
  items.forEach((item, index) => {
    if (item.type !== "number" && item.type !== "string") return;
    if (seen.has(item.value)) {
      const offset = endOf(items[index - 1]);
      const fix = { title: "Remove this one", edits: [replacing({ offset, length: endOf(item) - offset }, "")] };
      reading.report(item, `${quoted(String(item.value))} is listed twice: remove one.`, { fix });
    }
    seen.add(item.value);
  });
}
