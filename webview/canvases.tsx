import { Chart } from "chart.js";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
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
  // After the page is painted, so that the table does not wait for it.
  useEffect(() => {
    Object.assign(canvas.current!, { width, height });
    const chart = new Chart(canvas.current!, configurationOf(plot, theme, width));
    return () => chart.destroy();
  }, [plot, theme, width, height]);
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
