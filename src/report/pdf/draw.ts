// Draws the few kinds of element that `drawing/` puts in an SVG. svg-to-pdfkit would drop the hat of p̂.
import { sum } from "d3-array";
import { inFonts } from "./fonts";

type Attributes = Record<string, string | undefined>;

const anchorShares: Record<string, number> = { start: 0, middle: 0.5, end: 1 };

export function transform(document: PDFKit.PDFDocument, attribute = ""): void {
  for (const [, name, list] of attribute.matchAll(/(\w+)\(([^)]*)\)/g)) {
    const [first, ...rest] = list.split(" ").map(Number);
    if (name === "translate") document.translate(first, rest[0]);
    else if (name === "scale") document.scale(first);
    else if (name === "rotate") document.rotate(first, { origin: [rest[0], rest[1]] });
    else throw new Error(`A PDF cannot be drawn with the transform ${name}.`);
  }
}

export function drawShape(document: PDFKit.PDFDocument, name: string, attributes: Attributes): void {
  const { d, x = 0, y = 0, width, height, stroke } = attributes;
  if (stroke) {
    document.strokeColor(stroke, opacity(attributes["stroke-opacity"])).lineWidth(Number(attributes["stroke-width"]));
    // pdfkit's `dash` takes a list too, which its types leave out.
    const dash = attributes["stroke-dasharray"]?.split(" ").map(Number);
    if (dash) document.dash(dash as unknown as number, {});
  } else document.fillColor(attributes.fill!, opacity(attributes["fill-opacity"]));

  if (name === "path") document.path(d!);
  else if (name === "rect") document.rect(Number(x), Number(y), Number(width), Number(height));
  else throw new Error(`A PDF cannot be drawn with <${name}>.`);
  if (stroke) document.stroke();
  else document.fill();
}

export function drawText(
  document: PDFKit.PDFDocument,
  text: string,
  attributes: Attributes,
  missing: Set<string>,
): void {
  document.fontSize(Number(attributes["font-size"])).fillColor(attributes.fill!, opacity(attributes["fill-opacity"]));
  const stretches = inFonts(text, attributes["font-weight"] === "bold" ? "bold" : "regular", missing);
  const widths = stretches.map(({ font, text }) => document.font(font).widthOfString(text));
  let x = Number(attributes.x) - anchorShares[attributes["text-anchor"] ?? "start"] * sum(widths);
  stretches.forEach(({ font, text }, place) => {
    document.font(font).text(text, x, Number(attributes.y), { lineBreak: false, baseline: "alphabetic" });
    x += widths[place];
  });
}

const opacity = (attribute?: string): number | undefined => (attribute === undefined ? undefined : Number(attribute));
