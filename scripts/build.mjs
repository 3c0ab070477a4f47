// Builds the bundles named on the command line into dist/, or all of them.
import { build } from "esbuild";
import { execFileSync } from "node:child_process";

const shared = { bundle: true, minify: true, sourcemap: "linked", logLevel: "warning" };
const forNode = {
  ...shared,
  platform: "node",
  target: "node20",
  // jsonc-parser's "main" is a UMD wrapper that cannot be bundled.
  mainFields: ["module", "main"],
  external: ["vscode", "#worker"],
};
const bundle = (options, entry, name) => build({ ...options, entryPoints: [entry], outfile: `dist/${name}.js` });

const targets = {
  worker: () => bundle(forNode, "src/run/worker.ts", "worker"),
  library: () => bundle(forNode, "src/index.ts", "index"),
  cli: () => bundle(forNode, "src/cli/main.ts", "cli"),
  schema: async () => (await import("./generate.mjs")).writeSchema(),
  extension: () => bundle(forNode, "src/extension/activate.ts", "extension"),
  service: () => bundle(forNode, "src/extension/service/main.ts", "service"),
  webview: () => bundle({ ...shared, target: "es2023" }, "webview/main.ts", "webview"),
  types: () =>
    execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "scripts/tsconfig.types.json"], {
      stdio: "inherit",
    }),
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(targets);
await Promise.all(wanted.map((name) => targets[name]()));
