// These use dist/pdf.js, which `npm test` builds first.
import { inflateSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { svgToPdf } from "../../src/platform/pdf";
import { exportFile } from "../../src/report/export";
import { chartKinds } from "../../src/spec/presentation";
import { awkward, options, paperRows, result, results, sweepRows } from "./fixtures.mjs";

const write = (format, experiment, onWarning = expect.unreachable) =>
  exportFile(results(experiment), format, { ...options, svgToPdf, onWarning });
const titled = (title) => result(paperRows(), { charts: [{ title, width: 800, height: 400 }] });
const asText = (bytes) => Buffer.from(bytes).toString("latin1");

/** What its one page draws, and the texts that a reader would copy from it. */
function readPdf(bytes) {
  const objects = new Map(
    [...asText(bytes).matchAll(/^(\d+) 0 obj\n([^]*?)\nendobj/gm)].map(([, id, body]) => [id, body]),
  );
  const linked = (body, key) => objects.get(new RegExp(`/${key} (\\d+) 0 R`).exec(body)[1]);
  const streamOf = (body) => asText(inflateSync(Buffer.from(/stream\n([^]*)\nendstream/.exec(body)[1], "latin1")));
  const page = [...objects.values()].find((body) => /\/Type \/Page\b/.test(body));
  const charactersOf = (font) =>
    [...streamOf(linked(linked(linked(page, "Resources"), font), "ToUnicode")).matchAll(/\[(.*)\]/g)]
      .flatMap(([, list]) => list.match(/<.*?>/g))
      .map((codes) => String.fromCharCode(...codes.match(/\w{4}/g).map((code) => parseInt(code, 16))));
  const drawing = streamOf(linked(page, "Contents"));
  const texts = [...drawing.matchAll(/\/(F\d+) [\d.]+ Tf\n([^]*?)ET/g)].map(([, font, shown]) => {
    const characters = charactersOf(font);
    const glyphs = (shown.match(/<\w+>/g) ?? []).join("").match(/\w{4}/g) ?? [];
    return glyphs.map((glyph) => characters[parseInt(glyph, 16)]).join("");
  });
  return { drawing, text: texts.join("") };
}

test.each(chartKinds)("a %s chart has every shape and text of its SVG", async (kind) => {
  const rows = kind === "parameter" ? sweepRows(9) : paperRows().map((each) => ({ ...each, hasBoundary: true }));
  const experiment = result(rows, { charts: [{ kind }] });
  const [svg, { drawing, text }] = [await write("svg", experiment), readPdf(await write("pdf", experiment))];
  expect(drawing.match(/^[fS]$/gm)).toHaveLength(svg.match(/<(path|rect) /g).length);
  expect(drawing.match(/ d$/gm)?.length).toBe(svg.match(/stroke-dasharray/g)?.length);
  const inSvg = [...svg.matchAll(/<text .*?>(.*)<\/text>/g)].map(([, each]) => each.replaceAll("&#39;", "'"));
  expect(text).toBe(inSvg.join(""));
});

test("the field's symbols and accented names are text, in fonts that are embedded", async () => {
  const title = `α β √ ≥ 10⁻³ − × ⌈n⌉ ∈ ℝ p̂ Erdős Nguyễn Жуков (${awkward}\\`;
  const bytes = await write("pdf", titled(title));
  expect(readPdf(bytes).text).toContain(title);
  const count = (pattern) => asText(bytes).match(pattern)?.length ?? 0;
  expect([count(/\/Type \/FontDescriptor/g), count(/\/FontFile2 /g), count(/\/Type1|\/Subtype \/Image/g)]).toEqual([
    3, 3, 0,
  ]);
});

test("a character that the fonts lack is a box, and is told of", async () => {
  const onWarning = vi.fn();
  expect(readPdf(await write("pdf", titled("a 腕🎰 腕 b"), onWarning)).text).toContain("a □□ □ b");
  expect(onWarning.mock.calls).toEqual([[expect.stringContaining(": 腕 🎰.")]]);
});

test("it has the chart's size, a version that pdflatex includes, and the seed", async () => {
  expect(asText(await write("pdf", titled("A")))).toMatch(
    /^%PDF-1\.4[^]*\/MediaBox \[0 0 597\.758\d* 298\.879\d*\][^]*Many Arms 1\.2\.3, seed 7/,
  );
});

test("a width of 460 is a line of LaTeX's article class, which is 345 of TeX's points", async () => {
  const pdf = asText(await write("pdf", result(paperRows(), { charts: [{ width: 460 }] })));
  expect((/MediaBox \[0 0 ([\d.]+)/.exec(pdf)[1] * 72.27) / 72).toBeCloseTo(345, 4);
});

test("the same chart gives the same bytes, at any time and after any other", async () => {
  const first = await write("pdf", titled("A"));
  await write("pdf", titled("Another ∈ β"));
  vi.setSystemTime(2e12);
  const again = await write("pdf", titled("A")).finally(() => vi.useRealTimers());
  expect(asText(again)).toBe(asText(first));
});
