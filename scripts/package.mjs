// Packs what is in dist/ as a .vsix: manyarms-VERSION.vsix, or the path on the command line.
import { createVSIX, listFiles, PackageManager } from "@vscode/vsce";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { extensionBundles, noticesFile, noticesFor } from "./notices.mjs";

const { name, version, repository } = JSON.parse(readFileSync("package.json", "utf8"));
// Whoever reads the extension's page has no clone.
const readme = readFileSync("README.md", "utf8").replace(/<!-- clone -->[^]*?<!-- \/clone -->\n*/g, "");

// An extension's page cannot reach files in its package. With a `repository` in package.json, vsce points relative
// links and images there; without one they would be broken, so images are left out and links become plain text.
const relative = String.raw`\[([^\]]*)\]\((?!https?:|#)[^)]*\)`;
const selfContained = readme.replace(new RegExp(`!${relative}\n*`, "g"), "").replace(new RegExp(relative, "g"), "$1");

// It is packed from a copy, since its README and notices are not those of the tarball.
const copy = mkdtempSync(join(tmpdir(), "manyarms-vsix-"));
try {
  for (const file of await listFiles({ packageManager: PackageManager.None })) cpSync(file, join(copy, file));
  writeFileSync(join(copy, ".vscodeignore"), ".vscodeignore");
  writeFileSync(join(copy, "README.md"), repository ? readme : selfContained);
  writeFileSync(join(copy, noticesFile), noticesFor(extensionBundles));
  await createVSIX({
    cwd: copy,
    packagePath: resolve(process.argv[2] ?? `${name}-${version}.vsix`),
    dependencies: false,
    allowMissingRepository: true,
  });
} finally {
  rmSync(copy, { recursive: true });
}
