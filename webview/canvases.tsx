import { Chart } from "chart.js";
import { greatest, least } from "d3-array";
import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type ColourScale, type Mark, noteOn, type Plot, type Point } from "../src/report/charts/description";
import { colourLegendSize, drawColourLegend } from "../src/report/drawing/colour-scale";
import { configurationOf, drawSwatch, swatchSize } from "../src/report/drawing/configuration";
import type { Theme } from "../src/report/drawing/theme";

export function PlotCanvas(properties: {
  label: string;
  plot: Plot;
  theme: Theme;
  width: number;
  height: number;
}): VNode {
  const { label, plot, theme, width, height } = properties;
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart>(undefined);
  useLayoutEffect(() => {
    // Each plot is a task of its own, after the page is painted. The old one stays until then.
    const draw = (): void => {
      chart.current?.destroy();
      Object.assign(canvas.current!, { width, height });
      chart.current = new Chart(canvas.current!, configurationOf(plot, theme, width));
    };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const frame = requestAnimationFrame(() => (timer = setTimeout(draw)));
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }, [plot, theme, width, height]);
  useLayoutEffect(() => () => chart.current?.destroy(), []);
  return (
    <div style={{ width: `${width}px`, height: `${height}px` }}>
      <canvas ref={canvas} role="img" aria-label={[label, ...inWords(plot)].join(". ")} />
    </div>
  );
}

/** A screen reader hears where each line ends, or a heat map's least and greatest cells. */
function inWords({ marks, colour }: Plot): string[] {
  if (!colour) return marks.flatMap((mark) => mark.points.at(-1)?.note ?? []);
  const [low, high] = [least, greatest].map((end) =>
    noteOn(
      marks[0],
      end(marks[0].points, (cell: Point) => cell.value)!,
    ),
  );
  return [`Least at ${low}`, `Greatest at ${high}`];
}

export function Swatch({ mark, theme }: { mark: Pick<Mark, "shape" | "style">; theme: Theme }): VNode {
  const inputs = [mark.shape, mark.style.colour, mark.style.pattern, theme];
  return (
    <canvas
      class="swatch"
      aria-hidden
      {...useCanvas(swatchSize, (context) => drawSwatch(context, mark, theme), inputs)}
    />
  );
}

export function ColourLegend({ scale, theme, room }: { scale: ColourScale; theme: Theme; room: number }): VNode {
  const size = { ...colourLegendSize, width: Math.min(room, colourLegendSize.width) };
  const canvas = useCanvas(size, (context) => drawColourLegend(context, scale, theme, size.width), [scale, theme]);
  const label = `${scale.title}, from ${scale.format(scale.min)} in dark to ${scale.format(scale.max)} in light colours`;
  return <canvas role="img" aria-label={label} {...canvas} />;
}

/** The properties of a sharp canvas, which is drawn afresh when any of its `inputs` changes. */
function useCanvas(
  { width, height }: { width: number; height: number },
  draw: (context: CanvasRenderingContext2D) => void,
  inputs: unknown[],
): { ref: RefObject<HTMLCanvasElement | null>; style: Record<string, string> } {
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    Object.assign(ref.current!, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const context = ref.current!.getContext("2d")!;
    context.scale(devicePixelRatio, devicePixelRatio);
    draw(context);
  }, [width, height, ...inputs]);
  return { ref, style: { width: `${width}px`, height: `${height}px` } };
}
