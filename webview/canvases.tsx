import { Chart } from "chart.js";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mark, Plot } from "../src/report/charts/description";
import { configurationOf, drawSwatch, swatchSize } from "../src/report/drawing/configuration";
import type { Theme } from "../src/report/drawing/theme";

export function PlotCanvas(properties: {
  title: string;
  plot: Plot;
  theme: Theme;
  width: number;
  height: number;
}): VNode {
  const { title, plot, theme, width, height } = properties;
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
  // A screen reader hears where each line ends.
  const ends = plot.marks.flatMap((mark) => mark.points.at(-1)?.note ?? []);
  return (
    <div style={{ width: `${width}px`, height: `${height}px` }}>
      <canvas ref={canvas} role="img" aria-label={[`${title}: ${plot.title}`, ...ends].join(". ")} />
    </div>
  );
}

export function Swatch({ mark, theme }: { mark: Pick<Mark, "shape" | "style">; theme: Theme }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = swatchSize;
  useLayoutEffect(() => {
    Object.assign(canvas.current!, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const context = canvas.current!.getContext("2d")!;
    context.scale(devicePixelRatio, devicePixelRatio);
    drawSwatch(context, mark, theme);
  }, [mark.shape, mark.style.colour, mark.style.pattern, theme]);
  return <canvas ref={canvas} class="swatch" aria-hidden style={{ width: `${width}px`, height: `${height}px` }} />;
}
