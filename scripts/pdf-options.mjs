// How the PDF writer is bundled, and kept small.
import { readFile } from "node:fs/promises";
import subsetFont from "subset-font";

/** Latin with its accents, Greek and Cyrillic. */
const letters = [
  [0x20, 0x52f],
  [0x1d00, 0x1fff],
];
/** Punctuation, superscripts, arrows, mathematics and shapes. */
const symbols = [
  [0x2000, 0x23ff],
  [0x25a0, 0x2606],
  [0x2713, 0x2718],
  [0x27e6, 0x27ff],
  [0x2a7d, 0x2a7e],
];

const charactersIn = (ranges) =>
  ranges
    .flatMap(([first, last]) =>
      Array.from({ length: last - first + 1 }, (_, step) => String.fromCodePoint(first + step)),
    )
    .join("");

/** Embeds a font with only the characters that charts are likely to have, and without hints for screens. */
const fontSubsets = {
  name: "font-subsets",
  setup({ onLoad }) {
    onLoad({ filter: /\.ttf$/ }, async ({ path }) => {
      const characters = charactersIn(/DejaVuSans\.ttf$/.test(path) ? symbols : [...letters, ...symbols]);
      return { contents: await subsetFont(await readFile(path), characters, { noHinting: true }), loader: "binary" };
    });
  },
};

/** fontkit needs Brotli only for WOFF2, and our fonts are TrueType. */
const withoutBrotli = {
  name: "without-brotli",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^brotli\// }, () => ({ path: "brotli", namespace: "left-out" }));
    onLoad({ filter: /./, namespace: "left-out" }, () => ({ contents: "export const decompress = undefined;" }));
  },
};

/** The libraries' builds for browsers read no files, and compress alike on every version of Node. */
export const pdfOptions = {
  platform: "browser",
  format: "cjs",
  target: "es2023",
  // pdfkit names a colour profile that it holds in memory after this.
  define: { "import.meta.url": '"file:///"' },
  plugins: [fontSubsets, withoutBrotli],
};
