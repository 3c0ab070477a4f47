// Who may import whom, as docs/architecture.md states it. What is not listed is forbidden.

const paths = {
  text: "^src/text/",
  engine: "^src/engine/",
  // The parts of the engine that a report may run: a chart's figure can be an expression, and rows are named by conditions.
  definitions: "^src/engine/(expression|game/conditions)\\.ts$",
  figures: "^src/figures/",
  spec: "^src/spec/",
  run: "^src/run/",
  report: "^src/report/",
  platform: "^src/platform/",
  cli: "^src/cli/",
  library: "^src/(library/|index\\.ts)",
  player: "^src/player/",
  service: "^src/extension/service/",
  extension: "^src/extension/(?!service/)",
  webview: "^webview/",
};

/** Each layer imports itself, the layers that it `uses`, and only types from those in `types`. */
const layers = {
  text: {},
  engine: { uses: ["text"] },
  figures: { uses: ["text", "definitions"], types: ["engine", "spec", "run"] },
  spec: { uses: ["text", "engine", "figures"] },
  run: { uses: ["text", "engine", "figures", "spec"] },
  report: { uses: ["text", "definitions", "figures"], types: ["engine", "spec", "run"] },
  platform: { uses: ["text", "engine", "spec", "run"], types: ["report", "service"] },
  cli: { uses: ["text", "figures", "spec", "run", "report", "platform"], types: ["engine"] },
  library: { uses: ["text", "engine", "figures", "spec", "run", "report", "platform"] },
  player: { uses: ["engine"] },
  service: { uses: ["text", "engine", "figures", "spec", "run", "report"] },
  extension: { uses: ["text", "figures", "spec", "report", "platform", "service"], types: ["engine", "run"] },
  webview: { uses: ["text", "definitions", "figures", "report"], types: ["engine", "spec", "run"] },
};

/** The engine's folders. Each imports only from those before it, so that the live player needs none after `rules`. */
const engineFolders = [
  "numerics",
  "random",
  "priors",
  "game",
  "rules",
  "arms",
  "analysis",
  "accelerators",
  "strategies",
  "simulation",
  "rows",
];

/** Only these import Node's own modules. */
const layersWithNode = ["platform", "cli", "library"];

/** These start a thread and hand it the platform, so they may import Node and `src/platform` whatever their layer. */
const entryFiles = ["^src/run/worker(-browser)?\\.ts$", "^src/extension/(service/)?main-\\w+\\.ts$"];

const pathsOf = (names) => names.map((name) => paths[name]);
const rule = (name, from, to) => ({ name, severity: "error", from, to });
const ours = "^(src|webview|scripts|test)/";
const platformUsers = Object.keys(layers).filter((name) => layers[name].uses?.includes("platform"));

function rulesOf([name, { uses = [], types = [] }]) {
  const from = { path: paths[name] };
  const others = rule(`${name}-imports-its-listed-layers`, from, {
    path: ours,
    pathNot: pathsOf([name, ...uses, ...types, "platform"]),
  });
  const values = types.map((layer) =>
    rule(`${name}-imports-only-types-of-${layer}`, from, {
      path: paths[layer],
      pathNot: pathsOf(uses),
      dependencyTypesNot: ["type-only", "type-import"],
    }),
  );
  return [others, ...values];
}

export default {
  forbidden: [
    ...Object.entries(layers).flatMap(rulesOf),
    ...engineFolders
      .slice(0, -1)
      .map((folder, place) =>
        rule(
          `engine-folder-${place + 1}-imports-no-later-one`,
          { path: `^src/engine/${folder}/` },
          { path: `^src/engine/(${engineFolders.slice(place + 1).join("|")})/` },
        ),
      ),
    rule(
      "platform-is-handed-in",
      { pathNot: [...pathsOf(["platform", ...platformUsers]), ...entryFiles] },
      { path: paths.platform },
    ),
    rule("node-is-handed-in", { pathNot: [...pathsOf(layersWithNode), ...entryFiles] }, { dependencyTypes: ["core"] }),
    rule("only-the-extension-host-imports-vscode", { pathNot: paths.extension }, { path: "(^|/@types/)vscode($|/)" }),
    { name: "every-file-is-in-a-layer", severity: "error", from: { pathNot: Object.values(paths) }, to: {} },
    rule("no-circles", {}, { circular: true }),
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules|^dist/" },
    skipAnalysisNotInRules: true,
  },
};
