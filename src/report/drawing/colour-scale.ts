// A heat map's colours, and their legend. Viridis grows lighter all the way, so it reads in greyscale too.
import type { Chart } from "chart.js";
import { range } from "d3-array";
import { interpolateViridis } from "d3-scale-chromatic";
import { sameRate } from "../../figures/quantity";
import type { ColourScale } from "../charts/description";
import { plainText } from "../escape";
import { fitted } from "./axes";
import { textWidth } from "./text-width";
import type { Theme } from "./theme";
import { tickLabel, ticksOf } from "./ticks";

/** How far along the scale a value lies, from 0 to 1. */
export function shareOf(value: number, { min, max, log }: ColourScale): number {
  if (sameRate(min, max)) return 0.5;
  return log ? Math.log(value / min) / Math.log(max / min) : (value - min) / (max - min);
}

/** The very ends of viridis would be lost on a black page and on a white one. */
export const colourAt = (share: number): string => interpolateViridis(0.12 + 0.83 * share);

/** Whichever contrasts more with that colour. */
export const inkAt = (share: number): string => (share < 0.375 ? "#ffffff" : "#000000");

export const colourLegendSize = { width: 300, height: 50 };

const bar = { top: 19, height: 11, inset: 24, steps: 63 };

/** Draws the bar that explains a heat map's colours, with its top left at the origin. */
export function drawColourLegend(context: Chart["ctx"], scale: ColourScale, theme: Theme, width: number): void {
  const { min, max, log } = scale;
  const fontSize = theme.fontSize - 1;
  const length = width - 2 * bar.inset;
  const flat = sameRate(min, max);
  const paint = (path: [left: number, top: number, width: number, height: number], colour: string): void => {
    context.fillStyle = colour;
    context.beginPath();
    context.rect(...path);
    context.fill();
  };
  for (const step of range(bar.steps)) {
    const left = (step * length) / bar.steps;
    // Each step runs on under the next, so that no seam shows.
    const path = [bar.inset + left, bar.top, Math.min(length - left, (2 * length) / bar.steps), bar.height] as const;
    paint([...path], colourAt(flat ? 0.5 : (step + 0.5) / bar.steps));
  }

  context.font = `${fontSize}px ${theme.fontFamily}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = theme.ink;
  const title = plainText(scale.title) + (log ? " (logarithmic)" : "");
  context.fillText(fitted(title, 0.92 * width, fontSize), width / 2, bar.top - 9);
  const ticks = flat ? [min] : ticksOf(scale, min, max, Math.max(3, length / 55));
  let end = -Infinity;
  for (const value of ticks) {
    const label = flat ? scale.format(value) : tickLabel(value, scale, ticks);
    const [x, half] = [bar.inset + length * shareOf(value, scale), textWidth(label, fontSize) / 2];
    if (x - half < end + 6) continue;
    paint([x - 0.5, bar.top + bar.height, 1, 4], theme.ink);
    context.fillText(label, x, bar.top + bar.height + 12);
    end = x + half;
  }
}
