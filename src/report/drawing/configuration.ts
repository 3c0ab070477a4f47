// The one chart.js configuration, for the panel's canvases and for SVG alike.
import {
  Chart,
  type ChartConfiguration,
  type ChartDataset,
  Filler,
  LinearScale,
  LineElement,
  LogarithmicScale,
  Title,
  Tooltip,
} from "chart.js";
import { color, drawPoint } from "chart.js/helpers";
import { PointWithErrorBar, ScatterWithErrorBarsController } from "chartjs-chart-error-bars";
import { type Mark, noteOn, type Plot, type Point } from "../charts/description";
import { plainText } from "../escape";
import { fitted, scaleOf } from "./axes";
import { cellPainter } from "./cells";
import { titleRoom } from "./grid";
import { penOf, type Theme } from "./theme";

Chart.register(ScatterWithErrorBarsController, PointWithErrorBar, LineElement, LinearScale, LogarithmicScale);
Chart.register(Filler, Title, Tooltip);

export type PlotConfiguration = ChartConfiguration<"scatterWithErrorBars", Point[]>;

export function configurationOf(plot: Plot, theme: Theme, width: number): PlotConfiguration {
  const points = plot.marks.flatMap((mark) => mark.points);
  const along = (...keys: ("x" | "y" | `${"x" | "y"}${"Min" | "Max"}`)[]): number[] =>
    points.flatMap((point) => keys.flatMap((key) => point[key] ?? []));
  const x = scaleOf(plot.x, along("x", "xMin", "xMax"), true, theme);
  const y = scaleOf(plot.y, along("y", "yMin", "yMax"), false, theme);
  // An interval may reach zero, which lies endlessly far down a logarithmic axis.
  const clamped = (point: Point): Point => ({
    ...point,
    xMin: point.xMin === undefined ? undefined : Math.max(point.xMin, x.min as number),
    yMin: point.yMin === undefined ? undefined : Math.max(point.yMin, y.min as number),
  });
  const noteAt = ({ raw, datasetIndex }: { raw: unknown; datasetIndex: number }): string | undefined =>
    noteOn(plot.marks[datasetIndex], raw as Point);
  const small = width < 320;
  const font = { family: theme.fontFamily, size: theme.fontSize };
  return {
    type: "scatterWithErrorBars",
    plugins: plot.colour ? [cellPainter(points, plot.colour, theme)] : [],
    data: {
      datasets: plot.marks
        .map(withGaps)
        .map((mark) => ({ ...datasetOf(mark, theme, small), data: mark.points.map(clamped) })),
    },
    options: {
      animation: false,
      responsive: false,
      layout: { autoPadding: false, padding: { top: plot.title ? 0 : 6, right: 10, bottom: 4, left: 2 } },
      interaction: { mode: "nearest", intersect: false },
      scales: { x, y },
      plugins: {
        title: {
          display: plot.title !== "",
          text: plot.title
            .split("\n", titleRoom.lines)
            .map((line) => fitted(plainText(line), titleRoom.share * width, theme.fontSize)),
          color: theme.ink,
          font: { ...font, weight: "bold" },
          fullSize: small,
          padding: { top: 4, bottom: 5 },
        },
        tooltip: {
          bodyFont: font,
          usePointStyle: true,
          boxPadding: 4,
          displayColors: !plot.colour,
          filter: (item) => noteAt(item) !== undefined,
          callbacks: { title: () => "", label: (item) => plainText(noteAt(item)!).split(/(?<=:) (?!.*: )/) },
        },
      },
    },
  };
}

/** chart.js breaks a line at a point that has no value. */
function withGaps(mark: Mark): Mark {
  const points = mark.points.flatMap((point, index) =>
    index > 0 && point.stretch !== mark.points[index - 1].stretch ? [{ x: point.x, y: NaN }, point] : point,
  );
  return { ...mark, points };
}

/** On a line with many points, about this many get a shape. */
const shapesOnALine = 10;
const areaOpacity = 0.25;

function datasetOf(
  { shape, style, points }: Mark,
  theme: Theme,
  small: boolean,
): Omit<ChartDataset<"scatterWithErrorBars">, "data"> {
  const pen = penOf({ shape, style }, theme);
  const stride = points.length > 2 * shapesOnALine ? Math.round(points.length / shapesOnALine) : 1;
  const alone = (index: number): boolean => [index - 1, index + 1].every((next) => isNaN(points[next]?.y));
  const tint = (opacity: number): string => color(pen.colour).alpha(opacity).rgbString()!;
  const common = {
    borderColor: pen.colour,
    backgroundColor: pen.colour,
    borderWidth: 1.5,
    borderJoinStyle: "round",
    pointStyle: pen.shape,
    radius: 0,
    hoverRadius: 5,
    errorBarColor: pen.colour,
    errorBarWhiskerColor: pen.colour,
    errorBarWhiskerSize: stride > 1 ? 0 : 7,
    showLine: true,
    clip: false,
    // With this set, chart.js strokes lines directly, not through a Path2D that SVG could not record.
    segment: {},
  };
  const byShape = {
    line: {
      borderDash: pen.dash,
      radius: points.map((_, index) =>
        (index + style.pattern) % stride === 0 || alone(index) ? pen.radius * (small ? 0.65 : 1) : 0,
      ),
    },
    guide: {
      borderDash: pen.dash,
      borderWidth: 1.25,
      radius: points.map((_, index) => (alone(index) ? 5 : 0)),
      pointStyle: "line",
    },
    dots: { showLine: false, radius: 1.3 * pen.radius, hoverRadius: 6, errorBarWhiskerSize: 10 },
    // `cellPainter` draws these. Their points are there for the tooltip to find.
    cells: { showLine: false, hoverRadius: 0 },
    spells: { showLine: false, pointStyle: "circle", radius: 1, errorBarLineWidth: 3.5, errorBarWhiskerSize: 0 },
    area: { fill: "shape", backgroundColor: tint(areaOpacity), borderWidth: 1, hoverRadius: 0, order: 1 },
    band: {
      fill: "shape",
      backgroundColor: tint(0.08),
      borderColor: tint(0.4),
      borderWidth: 0.75,
      hoverRadius: 0,
      order: 1,
    },
  };
  return { ...common, ...byShape[shape] } as Omit<ChartDataset<"scatterWithErrorBars">, "data">;
}

export const swatchSize = { width: 26, height: 12 };

/** A mark's sample for a legend, with its top left at the origin. */
export function drawSwatch(context: Chart["ctx"], { shape, style }: Pick<Mark, "shape" | "style">, theme: Theme): void {
  const pen = penOf({ shape, style }, theme);
  const { width, height } = swatchSize;
  context.strokeStyle = context.fillStyle = pen.colour;
  context.lineWidth = 1.5;
  if (shape === "area") {
    context.fillStyle = color(pen.colour).alpha(areaOpacity).rgbString()!;
    context.beginPath();
    context.rect(4, 1, width - 8, height - 2);
    context.fill();
    context.stroke();
    return;
  }
  context.setLineDash(pen.dash);
  context.beginPath();
  context.moveTo(0, height / 2);
  context.lineTo(width, height / 2);
  if (shape !== "dots") context.stroke();
  context.setLineDash([]);
  if (shape === "guide") return;
  drawPoint(context, { pointStyle: pen.shape, radius: 1.1 * pen.radius, borderWidth: 1.5 }, width / 2, height / 2);
}
