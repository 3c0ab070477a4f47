import type { SvgToPdf } from "../report/formats";

/** The build makes "#pdf" from `report/pdf/main.ts`. */
// eslint-disable-next-line @typescript-eslint/no-require-imports -- it is large, so it is loaded on first use
export const svgToPdf: SvgToPdf = (svg) => require("#pdf").svgToPdf(svg);
