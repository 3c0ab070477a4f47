// Packs what is in dist/ as a .vsix: manyarms-VERSION.vsix, or the path on the command line.
import { createVSIX } from "@vscode/vsce";
import { readFileSync, writeFileSync } from "node:fs";

const { repository } = JSON.parse(readFileSync("package.json", "utf8"));
const readme = readFileSync("README.md", "utf8");

// An extension's page cannot reach files in its package. With a `repository` in package.json, vsce points relative
// links and images there; without one they would be broken, so images are left out and links become plain text.
const relative = String.raw`\[([^\]]*)\]\((?!https?:|#)[^)]*\)`;
const selfContained = readme.replace(new RegExp(`!${relative}\n*`, "g"), "").replace(new RegExp(relative, "g"), "$1");
writeFileSync("dist/marketplace.md", repository ? readme : selfContained);

await createVSIX({
  packagePath: process.argv[2],
  readmePath: "dist/marketplace.md",
  dependencies: false,
  allowMissingRepository: true,
});
