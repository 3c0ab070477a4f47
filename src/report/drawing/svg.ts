import { BasicPlatform, Chart, type ChartItem } from "chart.js";
import { type ChartDescription, type ColourScale, legendOf, type Mark, type Plot } from "../charts/description";
import { escapeHtml } from "../escape";
import { fitted } from "./axes";
import { colourLegendSize, drawColourLegend } from "./colour-scale";
import { configurationOf, drawSwatch, swatchSize } from "./configuration";
import { type Grid, gridOf } from "./grid";
import { SvgContext } from "./svg-context";
import { textWidth, widerFont, wrapped } from "./text-width";
import type { Theme } from "./theme";

/** SVG elements, and the room that they take. */
export interface Drawing {
  width: number;
  height: number;
  body: string;
}

/** In pixels: the height of the whole, or else that of its plots. Whatever is unset fits the figure. */
interface Size {
  width?: number;
  height?: number;
  plotsHeight?: number;
}

const padding = 10;
const lineHeight = 17;

/** Below this, a plot has no room between its axes. */
const leastPlot = { width: 160, height: 110 };

type Drawn = Pick<ChartDescription, "title" | "remarks" | "plots">;

/** The title, the plots, the legend and the remarks, from the top down. What is too much for its size is drawn smaller. */
export function drawChart(chart: Drawn, theme: Theme, size: Size = {}): Drawing {
  const width = size.width ?? (chart.plots.length > 4 ? 960 : 720);
  for (let shrink = 1; ; shrink *= 1.1) {
    const inner = shrink * width - 2 * padding;
    const grid = gridOf(chart.plots, inner, theme.fontSize);
    const title = stacked([
      paragraph(chart.title, inner, theme, theme.fontSize + 2, "bold"),
      paragraph(grid.shared, inner, theme, theme.fontSize),
    ]);
    const below = [
      colourLegend(chart.plots[0]?.colour, inner, theme),
      legend(legendOf(chart.plots), inner, theme),
      paragraph(chart.remarks.join(" "), inner, theme, theme.fontSize - 1),
    ];
    const room = size.height
      ? shrink * size.height - 2 * padding - stacked([title, ...below]).height
      : size.plotsHeight;
    const crushed = size.height && room! < grid.lines * leastHeight(grid.plots);
    if (crushed || inner < leastPlot.width) continue;
    const whole = stacked([title, multiples(grid, theme, inner, room), ...below]);
    const body = moved(whole.body, padding, padding);
    const height = size.height ?? Math.ceil((whole.height + 2 * padding) / shrink);
    return { width, height, body: shrink === 1 ? body : `<g transform="scale(${1 / shrink})">\n${body}</g>\n` };
  }
}

function leastHeight(plots: Plot[]): number {
  const forTitles = 15 * Math.max(0, ...plots.map(({ title }) => title.split("\n").length - 2));
  const heights = plots.map(({ y, colour }) => (colour ? 160 : 60 + 12 * (y.categories?.length ?? 0)));
  return forTitles + Math.max(leastPlot.height, ...heights);
}

export function stacked(drawings: Drawing[]): Drawing {
  return drawings.reduce((above, next) => ({
    width: Math.max(above.width, next.width),
    height: above.height + next.height,
    body: above.body + moved(next.body, 0, above.height),
  }));
}

export function svgDocument(
  { width, height, body }: Drawing,
  theme: Theme,
  { title, description, background }: { title: string; description?: string; background?: string },
): string {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`,
    ` role="img" font-family="${escapeHtml(theme.fontFamily)}" stroke-linejoin="round">\n`,
    `<title>${escapeHtml(title)}</title>\n`,
    description ? `<desc>${escapeHtml(description)}</desc>\n` : "",
    background ? `<rect width="${width}" height="${height}" fill="${background}"/>\n` : "",
    `${body}</svg>`,
  ].join("");
}

export function drawPlot(plot: Plot, theme: Theme, width: number, height: number): Drawing {
  const context = new SvgContext(width, height);
  const configuration = configurationOf(plot, theme, width);
  const options = { ...configuration.options, devicePixelRatio: 1 };
  new Chart(context.canvas as unknown as ChartItem, { ...configuration, options, platform: BasicPlatform }).destroy();
  return { width, height, body: context.elements.join("\n") };
}

function multiples(grid: Grid, theme: Theme, totalWidth: number, totalHeight: number | undefined): Drawing {
  const { plots, columns, lines, width } = grid;
  if (plots.length === 0) return { width: totalWidth, height: 0, body: "" };
  const height = totalHeight === undefined ? grid.height : Math.floor(totalHeight / lines);
  const bodies = plots.map((plot, index) =>
    moved(drawPlot(plot, theme, width, height).body, (index % columns) * width, Math.floor(index / columns) * height),
  );
  return { width: totalWidth, height: lines * height, body: bodies.join("") };
}

function colourLegend(scale: ColourScale | undefined, totalWidth: number, theme: Theme): Drawing {
  if (!scale) return { width: totalWidth, height: 0, body: "" };
  const [width, height] = [Math.min(totalWidth, colourLegendSize.width), colourLegendSize.height];
  const context = new SvgContext(width, height);
  drawColourLegend(context as unknown as Chart["ctx"], scale, theme, width);
  return { width: totalWidth, height, body: moved(context.elements.join("\n"), (totalWidth - width) / 2, 0) };
}

function legend(marks: Mark[], width: number, theme: Theme): Drawing {
  const indent = swatchSize.width + 5;
  const entries = marks.map((mark) => {
    const label = fitted(mark.label!, width - indent, theme.fontSize);
    return { mark, label, width: indent + widerFont * textWidth(label, theme.fontSize) };
  });
  const spacing = 10;
  return centredLines(wrapped(entries, width, spacing), width, theme, (context, line) => {
    context.translate(-(line.reduce((sum, entry) => sum + entry.width + spacing, 0) - spacing) / 2, 0);
    for (const entry of line) {
      context.save();
      context.translate(0, -swatchSize.height / 2);
      drawSwatch(context as unknown as Chart["ctx"], entry.mark, theme);
      context.restore();
      context.fillText(entry.label, indent, 0);
      context.translate(entry.width + spacing, 0);
    }
  });
}

function paragraph(text: string, width: number, theme: Theme, fontSize: number, weight = "normal"): Drawing {
  const size = weight === "bold" ? 1.08 * fontSize : fontSize;
  const words = (text.match(/\S+/g) ?? []).map((word) => ({ word, width: textWidth(word, size) }));
  return centredLines(wrapped(words, width, textWidth(" ", size)), width, theme, (context, line) => {
    context.font = `${weight} ${fontSize}px ${theme.fontFamily}`;
    context.textAlign = "center";
    context.fillText(line.map(({ word }) => word).join(" "), 0, 0);
  });
}

/** Calls `draw` for each line, with the origin at the middle of that line. */
function centredLines<Line>(
  lines: Line[],
  width: number,
  theme: Theme,
  draw: (context: SvgContext, line: Line) => void,
): Drawing {
  const height = lines.length > 0 ? lines.length * lineHeight + 6 : 0;
  const context = new SvgContext(width, height);
  Object.assign(context, { fillStyle: theme.ink, font: `${theme.fontSize}px`, textBaseline: "middle" });
  lines.forEach((line, index) => {
    context.save();
    context.translate(width / 2, 3 + (index + 0.5) * lineHeight);
    draw(context, line);
    context.restore();
  });
  return { width, height, body: context.elements.join("\n") };
}

function moved(body: string, x: number, y: number): string {
  return body && `<g transform="translate(${x} ${y})">\n${body}\n</g>\n`;
}
