// Builds the bundles named on the command line into dist/, or all of them.
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { noticesFile, noticesFor, recordLibraries, tarballBundles } from "./notices.mjs";
import { pdfOptions } from "./pdf-options.mjs";

const shared = { bundle: true, minify: true, sourcemap: "linked", metafile: true, logLevel: "warning" };
const forNode = {
  ...shared,
  platform: "node",
  target: "node20",
  // jsonc-parser's "main" is a UMD wrapper that cannot be bundled.
  mainFields: ["module", "main"],
  external: ["vscode", "#worker", "#pdf", "#report"],
  // webpack would take Papa Parse's wrapper for an AMD module, and its exports for those of our whole bundle.
  define: { define: "undefined" },
};
const forBrowser = { ...shared, platform: "browser", target: "es2023", mainFields: ["browser", "module", "main"] };
/** These are started from their text, beside which no map could be found. */
const forWebWorker = { ...forBrowser, sourcemap: false };

const examples = readdirSync("examples").filter((name) => name.endsWith(".bandit.json"));
const forHost = { format: "cjs", external: ["vscode"], define: { EXAMPLE_FILES: JSON.stringify(examples) } };

/** A program that is bundled as an ES module has no `require` with which the library could load Node's own modules. */
const builtinsWithoutRequire = {
  name: "builtins-without-require",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[a-z]/ }, ({ path }) => (isBuiltin(path) ? { path, namespace: "builtin" } : undefined));
    onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("${path}");`,
    }));
  },
};

async function bundle(options, entry, name, extension = "js") {
  const result = await build({ ...options, entryPoints: [entry], outfile: `dist/${name}.${extension}` });
  recordLibraries(name, result.metafile);
  return result;
}

/** The worker ships as a module that exports its code as text, which a user's bundler takes along like any other. */
async function bundleWorker() {
  const options = { ...forNode, sourcemap: false, write: false };
  const { outputFiles } = await bundle(options, "src/run/worker.ts", "worker-source");
  // Node runs such text as a script, with CommonJS's names as globals. Users' modules must see neither those nor ours.
  const script = `((require) => {${outputFiles[0].text}})(require);
for (const name of ["require", "module", "exports", "__filename", "__dirname"]) delete globalThis[name];`;
  writeFileSync("dist/worker-source.js", `module.exports = ${JSON.stringify(script)};\n`);
}

const targets = {
  worker: bundleWorker,
  library: () => bundle({ ...forNode, plugins: [builtinsWithoutRequire] }, "src/index.ts", "index"),
  report: () => bundle({ ...forNode, plugins: [builtinsWithoutRequire] }, "src/report/export.ts", "report"),
  async player() {
    await bundle({ ...shared, format: "esm", target: "es2023" }, "src/player/index.ts", "player", "mjs");
    await bundle(forNode, "src/player/index.ts", "player");
  },
  cli: () => bundle(forNode, "src/cli/main.ts", "cli"),
  pdf: () => bundle({ ...shared, ...pdfOptions }, "src/report/pdf/main.ts", "pdf"),
  schema: async () => (await import("./generate.mjs")).writeSchema(),
  extension: () => bundle({ ...forNode, ...forHost }, "src/extension/main-node.ts", "extension"),
  service: () => bundle(forNode, "src/extension/service/main-node.ts", "service"),
  browser: () =>
    Promise.all([
      bundle({ ...forBrowser, ...forHost }, "src/extension/main-browser.ts", "extension-browser"),
      bundle(forWebWorker, "src/extension/service/main-browser.ts", "service-browser"),
      bundle(forWebWorker, "src/run/worker-browser.ts", "worker-browser"),
    ]),
  webview: () => bundle({ ...shared, target: "es2023" }, "webview/main.ts", "webview"),
  types() {
    execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "scripts/tsconfig.types.json"], {
      stdio: "inherit",
    });
    writeFileSync("dist/types/player/index.d.mts", 'export * from "./index.js";\n');
  },
};

const named = process.argv.slice(2);
mkdirSync("dist/libraries", { recursive: true });
await Promise.all((named.length > 0 ? named : Object.keys(targets)).map((name) => targets[name]()));
if (named.length === 0) writeFileSync(noticesFile, noticesFor(tarballBundles));
