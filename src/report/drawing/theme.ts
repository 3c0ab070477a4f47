import type { PointStyle } from "chart.js";
import type { Mark } from "../charts/description";

export interface Theme {
  /** Colours of text and of grid lines, in any form that CSS takes. */
  ink: string;
  grid: string;
  /** The colours of the series, each as #rrggbb. */
  palette: string[];
  fontFamily: string;
  fontSize: number;
}

const font = { fontFamily: "Helvetica, Arial, sans-serif", fontSize: 12 };

// The first six hues are Okabe and Ito's, which readers with colour blindness can tell apart.
export const themes: Record<"light" | "dark", Theme> = {
  light: {
    ...font,
    ink: "#222222",
    grid: "#e3e3e3",
    palette: ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#c98a00", "#3aa0dc", "#5d3a9b", "#7a5230"],
  },
  dark: {
    ...font,
    ink: "#d4d4d4",
    grid: "#3c3c3c",
    palette: ["#3d9be0", "#f5793a", "#1fc496", "#e08fbe", "#f0c93a", "#a3dcff", "#a995f5", "#c9a27e"],
  },
};

// Seven shapes against eight colours, so that a pair comes round again only after 56 series.
const shapes = ["circle", "rect", "triangle", "rectRot", "crossRot", "star", "cross"] as const satisfies PointStyle[];
const dashes = [[], [6, 4], [2, 3], [8, 3, 2, 3], [12, 4], [8, 3, 2, 3, 2, 3]];

export interface Pen {
  colour: string;
  shape: (typeof shapes)[number];
  /** BetaShapes of one radius do not look the same size. */
  radius: number;
  dash: number[];
}

export function penOf(mark: Pick<Mark, "shape" | "style">, { ink, palette }: Theme): Pen {
  const { colour, pattern } = mark.style;
  const shape = shapes[pattern % shapes.length];
  return {
    colour: colour === "ink" ? ink : palette[colour % palette.length],
    shape,
    radius: shape === "circle" ? 2.5 : shape === "rect" || shape === "triangle" ? 3.2 : 3.6,
    dash: dashes[(mark.shape === "guide" ? pattern : Math.floor(pattern / shapes.length)) % dashes.length],
  };
}
