// Turns an SVG of ours into a PDF. With its libraries and fonts it is a bundle of its own, which is loaded on first use.
import PDFDocument from "pdfkit";
import { toBytes } from "pdfkit/output";
import { SaxesParser } from "saxes";
import type { SvgToPdf } from "../formats";
import { drawShape, drawText, transform } from "./draw";
import { fonts } from "./fonts";

/** Four pixels make three of TeX's points, in which a page's line is measured. Those of a PDF are slightly larger. */
const pointsPerPixel = (3 / 4) * (72 / 72.27);
const mostNamed = 10;

export const svgToPdf: SvgToPdf = async (svg) => {
  const document = new PDFDocument({
    autoFirstPage: false,
    // The first with transparency. pdflatex warns of any after 1.5.
    pdfVersion: "1.4",
    // Not Helvetica, which would not be embedded.
    font: "",
    // The file's id comes from these, so with no clock in them the same chart gives the same bytes.
    info: { Creator: "Many Arms", CreationDate: new Date(0) },
  });
  for (const [name, bytes] of Object.entries(fonts)) document.registerFont(name, bytes);

  const missing = new Set<string>();
  let text = "";
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    if (name === "svg") {
      const size = [attributes.width, attributes.height].map((side) => pointsPerPixel * Number(side));
      document.addPage({ size, margin: 0 }).scale(pointsPerPixel).lineJoin("round");
    }
    transform(document.save(), attributes.transform);
    text = "";
  });
  parser.on("text", (content) => (text = content));
  parser.on("closetag", ({ name, attributes }) => {
    if (name === "title") document.info.Title = text;
    else if (name === "desc") document.info.Subject = text;
    else if (name === "text") drawText(document, text, attributes, missing);
    else if (name !== "svg" && name !== "g") drawShape(document, name, attributes);
    document.restore();
  });
  parser.write(svg).close();

  const written = toBytes(document);
  document.end();
  return { bytes: await written, warning: missing.size > 0 ? warningOf([...missing]) : undefined };
};

function warningOf(missing: string[]): string {
  const named = missing.slice(0, mostNamed).join(" ") + (missing.length > mostNamed ? " …" : "");
  return `The PDF's fonts lack these characters, so it has a box for each: ${named}. SVG keeps them.`;
}
