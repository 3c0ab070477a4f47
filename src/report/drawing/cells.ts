// Paints a heat map's cells, as plain rectangles and text. A chart.js element for each would take several times as long.
import type { Chart, Plugin } from "chart.js";
import { max } from "d3-array";
import type { ColourScale, Point } from "../charts/description";
import { colourAt, inkAt, shareOf } from "./colour-scale";
import type { Theme } from "./theme";

/** The least size of a cell's text, and of a cell that is outlined, in pixels. */
const least = { fontSize: 9, outline: 5 };

export function cellPainter(cells: Point[], scale: ColourScale, theme: Theme): Plugin {
  return {
    id: "cells",
    beforeDatasetsDraw({ ctx: context, scales: { x, y } }) {
      const [width, height] = [x, y].map((axis) => axis.getPixelForValue(1) - axis.getPixelForValue(0));
      const centreOf = (cell: Point): [number, number] => [x.getPixelForValue(cell.x), y.getPixelForValue(cell.y)];
      context.save();
      for (const cell of cells) {
        const [across, down] = centreOf(cell);
        // Each runs on to a whole pixel, under its neighbours, so that no seam shows.
        const [left, top] = [Math.floor(across - width / 2), Math.floor(down - height / 2)];
        context.fillStyle = colourAt(shareOf(cell.value!, scale));
        context.beginPath();
        context.rect(left, top, Math.ceil(across + width / 2) - left, Math.ceil(down + height / 2) - top);
        context.fill();
      }
      const fontSize = fittingSize(context, cells, scale, [width, height], theme);
      Object.assign(context, {
        font: `${fontSize}px ${theme.fontFamily}`,
        textAlign: "center",
        textBaseline: "middle",
      });
      for (const cell of cells.filter(({ outlined }) => outlined || fontSize)) {
        context.strokeStyle = context.fillStyle = inkAt(shareOf(cell.value!, scale));
        if (cell.outlined) outline(context, centreOf(cell), width, height);
        if (fontSize) context.fillText(scale.format(cell.value!), ...centreOf(cell));
      }
      context.restore();
    },
  };
}

/** The largest at which every value fits in its cell, if any. */
function fittingSize(
  context: Chart["ctx"],
  cells: Point[],
  scale: ColourScale,
  [width, height]: [number, number],
  theme: Theme,
): number | undefined {
  const tallest = Math.min(theme.fontSize - 1, Math.floor(height - 3));
  if (tallest < least.fontSize) return undefined;
  context.font = `${tallest}px ${theme.fontFamily}`;
  const widest = max(cells, ({ value }) => context.measureText(scale.format(value!)).width)!;
  const size = Math.min(tallest, Math.floor((tallest * (width - 6)) / widest));
  return size < least.fontSize ? undefined : size;
}

function outline(context: Chart["ctx"], [x, y]: [number, number], cellWidth: number, cellHeight: number): void {
  const [width, height] = [cellWidth, cellHeight].map((length) => Math.max(least.outline, length - 4));
  context.lineWidth = 1.25;
  context.beginPath();
  context.rect(x - width / 2, y - height / 2, width, height);
  context.stroke();
}
