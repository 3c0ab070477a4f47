import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { escapeHtml, escapeMarkdown, plainText } from "../../src/report/escape";
import { formatFailures, formatNumber, formatPercent, formatRate, formatRates } from "../../src/report/numbers";
import { escapeLatex } from "../../src/report/writers/latex-text";
import { awkward } from "./fixtures.mjs";

test("numbers", () => {
  expect([0.05741, 0.15464, 6.3233e-5, 0, 1].map(formatRate)).toEqual(["0.0574", "0.1546", "0.0000632", "0", "1.0000"]);
  expect([0.01234, 57.41, 63233.4, -2.5].map(formatFailures)).toEqual(["0.0123", "57.4", "63,233", "-2.50"]);
  expect([31, 1e9, 0.0447213, 1234.5].map(formatNumber)).toEqual(["31", "1,000,000,000", "0.04472", "1,235"]);
  expect([0.237, 0.0312, 1e-7, 12.5].map(formatPercent)).toEqual(["24%", "3.1%", "under 0.01%", "1,250%"]);
});

test("less than all is never rounded up to all", () => {
  expect([0.994, 0.9952, 0.99949, 0.999999, 1].map(formatPercent)).toEqual([
    "99%",
    "99.5%",
    "99.95%",
    "over 99.99%",
    "100%",
  ]);
});

test("a set of rates is shown in its measure, with the digits that tell them apart", () => {
  expect(formatRates([0.99979, null, 0.9998], "successes")).toEqual(["0.000210", "–", "0.000200"]);
  expect(formatRates([0.99979, 0.9998], "failures")).toEqual(["0.999790", "0.999800"]);
  expect(formatRates([0.20001, 0.20002], "failures")).toEqual(["0.20001", "0.20002"]);
});

test("a rate is a decimal, good to three significant digits", () => {
  const holds = (power) => {
    const text = formatRate(10 ** power);
    return /^[01]\.\d{4,}$/.test(text) && Math.abs(Number(text) / 10 ** power - 1) <= 0.005;
  };
  fc.assert(fc.property(fc.double({ min: -11, max: 0, noNaN: true }), holds), { seed: 1 });
});

test("control characters do not survive", () => {
  expect(plainText("a\r\nb\u001b[2J\u202ec\ud800 β😀")).toBe("a b\ufffd[2J\ufffdc\ufffd β😀");
});

test("escaped Markdown renders as the very text", () => {
  const pieces = [..."\\`*_[]()<>|~&$#!-+=.:1 a", "http://a.bc", "www.a.bc", "a@b.cd", "&amp;", "---", "1. "];
  const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((chosen) => chosen.join("").trim());
  const rendersAsText = (text) => {
    fc.pre(text !== "");
    expect(marked.parse(escapeMarkdown(text))).toBe(`<p>${escapeHtml(text)}</p>\n`);
  };
  fc.assert(fc.property(texts, rendersAsText), { seed: 1, numRuns: 2000, examples: [[awkward]] });
});

test("escaped LaTeX has no commands but ours", () => {
  expect(escapeLatex(awkward)).toBe(
    String.raw`=1+1 \textless{}b\textgreater{}50\%\textless{}/b\textgreater{} a\_b \textbar{} c`,
  );
  expect(escapeLatex(String.raw`[\input{x}] β--ω`)).toBe(
    String.raw`{[}\textbackslash{}input\{x\}] $\beta$-{}-$\omega$`,
  );
});

test("LaTeX gets the symbols of the field as commands that need no package", () => {
  expect(escapeLatex("ΔΣ≈≠∈∝ϵ₁⌊⌋★ θ̂ ℝ é")).toBe(
    String.raw`$\Delta$$\Sigma$$\approx$$\neq$$\in$$\propto$$\epsilon$$_{1}$$\lfloor$$\rfloor$$\star$ $\hat{\theta}$ R \'e`,
  );
});

test("LaTeX gets a character or its code, and never one that only looks like it", () => {
  const inT1 = (character, code) => String.raw`\ManyArmsGlyphInTOne{${character}}{[U+${code}]}`;
  expect(escapeLatex("«x»")).toBe(`${inT1("«", "00AB")}x${inT1("»", "00BB")}`);
  expect(escapeLatex("ąę")).toBe(inT1("ą", "0105") + inT1("ę", "0119"));
  expect(escapeLatex("ư q\u0328")).toBe("\\ManyArmsGlyph{ư}{[U+01B0]} \\ManyArmsGlyph{q\u0328}{q[U+0328]}");
});

test("LaTeX puts no accent beside its letter", () => {
  expect(escapeLatex("ệ")).toBe(String.raw`\d{\^{e}}`);
  expect(escapeLatex("ế")).toBe(String.raw`\ManyArmsGlyph{ế}{[U+1EBF]}`);
});

test("LaTeX joins no two characters into a third", () => {
  expect(escapeLatex("?` !‘ '' 1,,2")).toBe("?\\`{} !{}` '{}' 1,{},2");
  expect(escapeLatex("-\u200b-")).toBe("-{}-");
});

test("no character reaches pdflatex unguarded", () => {
  const guarded = (text) => /^[ -~]*$/.test(escapeLatex(text).replace(/\\ManyArmsGlyph\w*\{.\p{M}*\}/gu, ""));
  fc.assert(fc.property(fc.string({ unit: "binary" }), guarded), { seed: 1, numRuns: 500, examples: [["腕 ж 😀"]] });
});
