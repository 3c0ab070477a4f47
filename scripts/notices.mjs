// The licences of the libraries whose code is in our bundles.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const noticesFile = "THIRD-PARTY-NOTICES.txt";
export const tarballBundles = ["cli", "index", "pdf", "player", "report", "worker-source"];
export const extensionBundles = [
  ...["extension", "pdf", "service", "webview", "worker-source"],
  ...["extension-browser", "service-browser", "worker-browser"],
];

/** Our own files that hold a library's data. */
const generatedFrom = { "src/report/writers/latex-symbols.ts": "node_modules/unicode2latex" };

const listOf = (bundle) => `dist/libraries/${bundle}.json`;
const read = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");

/** Notes the folders of the libraries that esbuild's `metafile` shows to have code in a bundle. */
export function recordLibraries(bundle, metafile) {
  const folders = Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => generatedFrom[path] ?? path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  writeFileSync(listOf(bundle), JSON.stringify([...new Set(folders)]));
}

/** Libraries with the same licence text share one copy of it. */
export function noticesFor(bundles) {
  const folders = new Set(bundles.flatMap((bundle) => JSON.parse(read(listOf(bundle)))));
  const titlesByText = new Map();
  for (const folder of [...folders].sort()) {
    const manifest = JSON.parse(read(join(folder, "package.json")));
    const title = `${manifest.name} ${manifest.version} (${manifest.license})`;
    for (const text of licenceTexts(folder, manifest))
      titlesByText.set(text, [...(titlesByText.get(text) ?? []), title]);
  }
  const sections = [...titlesByText].map(([text, titles]) => `${titles.join("\n")}\n\n${text}`);
  const heading =
    "Many Arms contains code and fonts from the libraries below. Each list is followed by terms that apply to it.";
  return `${[heading, ...sections].join(`\n\n${"=".repeat(80)}\n\n`)}\n`;
}

function licenceTexts(folder, { name, license, author }) {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying|third.?party.?notices)/i.test(file));
  if (files.length > 0) return files.sort().map((file) => read(join(folder, file)).trim());

  // A few ship no licence file, and only name the licence. These files have the same terms.
  const terms = { MIT: "LICENSE", ISC: "node_modules/d3-array/LICENSE" }[license];
  if (!terms || !author) throw new Error(`${name} is bundled, but its licence text cannot be found.`);
  const copyright = /^Copyright .*/m;
  const notice = read(join(folder, "README.md")).match(copyright)?.[0] ?? `Copyright (c) ${author.name ?? author}`;
  return [read(terms).replace(copyright, notice).trim()];
}
