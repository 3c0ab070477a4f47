// The reference curves that a chart asks for, such as "2 * sqrt(n)".
import { range } from "d3-array";
import { variablesIn } from "../../engine/expression";
import type { Row } from "../../run/rows";
import { shorten } from "../escape";
import { distinct, extent } from "../lists";
import { formatNumber } from "../numbers";
import type { ChartInput, Mark, Plot } from "./description";
import { keyReader, valueOf } from "./formulas";
import type { Across } from "./lines";
import { holds } from "./scales";

const shares = range(49).map((step) => step / 48);

/** The bound has the pattern 1. */
const patterns = [2, 3, 4, 5, 0];

const labelOf = (text: string): string => shorten(text.trim(), 80);

/** The reference curves of a plot. One has no value where it names a key that is off the axis and differs among the rows. */
export function curvesThrough(rows: Row[], across: Across, { request, all }: ChartInput): Mark[] {
  return (request.curves ?? []).map(({ text, expression }, place) => {
    const readers = variablesIn(expression).map((name) => {
      const values = distinct(rows.map(keyReader(name, all)).filter((value) => !Number.isNaN(value)));
      return { name, read: (x: number) => (name === across.name ? x : values.length === 1 ? values[0] : NaN) };
    });
    const label = labelOf(text);
    const own = new Set(rows.map(across.at));
    const points = placesBetween(own).map((x) => {
      const y = valueOf(expression, Object.fromEntries(readers.map(({ name, read }) => [name, read(x)]))) ?? NaN;
      return { x, y, note: `${label}, ${across.name} = ${formatNumber(x)}: ${formatNumber(y)}` };
    });
    return { label, style: { colour: "ink", pattern: patterns[place] }, shape: "guide", points };
  });
}

/** Enough for a smooth curve, on a plain axis and on a logarithmic one. */
function placesBetween(places: Set<number>): number[] {
  const [min, max] = extent([...places]);
  const inner = shares.slice(1, -1);
  const steps = inner.map((share) => min + share * (max - min));
  const factors = min > 0 ? inner.map((share) => min * (max / min) ** share) : [];
  return distinct([min, max, ...steps, ...factors]).sort((one, other) => one - other);
}

/** What to say of the curves that these plots cannot show whole. */
export function remarksOnCurves(plots: Plot[], { request }: ChartInput): string[] {
  return (request.curves ?? []).flatMap(({ text }) => {
    const label = labelOf(text);
    const held = plots.flatMap((plot) =>
      plot.marks.flatMap((mark) => (mark.label === label ? mark.points.map((point) => holds(plot, point)) : [])),
    );
    if (held.includes(true))
      return held.includes(false) ? `The curve ${label} is drawn only where the axes hold it.` : [];
    return plots.length > 0 ? `The curve ${label} has no single value along these axes, and is not drawn.` : [];
  });
}
