import type { Plot } from "../charts/description";

export interface Grid {
  columns: number;
  lines: number;
  /** The size of one plot. */
  width: number;
  height: number;
}

/** How small multiples share a width. They come near `wantedHeight` in all, unless that would crush or stretch them. */
export function gridOf(plots: Plot[], totalWidth: number, wantedHeight = Infinity): Grid {
  const ranks = Math.max(0, ...plots.map((plot) => plot.y.categories?.length ?? 0));
  const fitting = Math.max(1, Math.min(4, Math.floor(totalWidth / (ranks > 0 ? 340 : 180))));
  // Four plots look better two by two than squeezed into a line.
  const most = plots.length <= 4 && totalWidth / plots.length < 260 ? Math.min(2, fitting) : fitting;
  const lines = Math.max(1, Math.ceil(plots.length / most));
  const columns = Math.max(1, Math.ceil(plots.length / lines));
  const width = Math.floor(totalWidth / columns);
  const titles = plots.some((plot) => plot.title.includes("\n")) ? 15 : 0;
  const [least, greatest] = plots[0]?.colour
    ? [120 + 17 * Math.min(ranks, 12), Math.min(130 + 44 * ranks, Math.max(330, 0.75 * width))]
    : ranks > 0
      ? [70 + 16 * ranks, 80 + 24 * ranks]
      : [140 + titles, Math.max(170, 0.62 * width) + titles];
  return { columns, lines, width, height: Math.round(Math.max(least, Math.min(greatest, wantedHeight / lines))) };
}
