import { counted } from "../../text/numbers";
import type { ChartDescription, Mark, Point } from "../charts/description";
import { capitalised, extent } from "../lists";
import { rateName, ratesOf } from "./columns";
import { armsFilterNotice, type ViewedArms } from "./view";

/** The table's first arms: each estimate and interval, beside the raw rate. */
export function armsChart(viewed: ViewedArms, mostArms = 20): Pick<ChartDescription, "title" | "remarks" | "plots"> {
  const { measure } = viewed.report;
  const arms = viewed.arms.slice(0, mostArms);
  const rates = arms.map((arm) => ratesOf(arm, measure));
  const text = (key: string, y: number): string => viewed.columns.find((column) => column.key === key)!.text(arms[y]);
  const estimates = rates.map(({ estimate, interval: [xMin, xMax] }, y): Point => {
    return { x: estimate, y, xMin, xMax, note: `${arms[y].arm}: ${text("estimate", y)} (${text("interval", y)})` };
  });
  // A raw rate of 1 in 2 would squeeze every interval into a corner.
  const [low, high] = extent(rates.flatMap(({ interval }) => interval));
  const raws = rates
    .map(({ raw }, y): Point => ({ x: raw, y, note: `${arms[y].arm}: ${text(measure, y)} of ${text("trials", y)}` }))
    .filter(({ x }) => x >= 2 * low - high && x <= 2 * high - low);
  const marks: Mark[] = [
    { label: "Estimate, with its 95% interval", style: { colour: 0, pattern: 0 }, shape: "dots", points: estimates },
    { label: "Raw rate", style: { colour: 1, pattern: 4 }, shape: "dots", points: raws },
  ];
  const [x, y] = [{ title: capitalised(rateName(measure)) }, { title: "", categories: arms.map(({ arm }) => arm) }];
  const beyond = arms.length - raws.length;
  return {
    title: viewed.report.name,
    remarks: [
      armsFilterNotice(viewed),
      arms.length < viewed.arms.length ? `The first ${arms.length} of ${counted(viewed.arms.length, "arm")}.` : "",
      beyond > 0 ? `${counted(beyond, "raw rate")} ${beyond > 1 ? "lie" : "lies"} beyond the axis.` : "",
    ].filter(Boolean),
    plots: arms.length > 0 ? [{ title: "", x, y, marks }] : [],
  };
}
