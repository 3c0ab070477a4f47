// VS Code and npm read the same package.json, in which `main` and `browser` start the extension.
// While npm packs the library, "apply" points `main` at that, and afterwards "restore" puts the file back.
import { copyFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

const [manifest, original] = ["package.json", "package.original.json"];

// A pack that failed may have left the original aside.
if (existsSync(original)) renameSync(original, manifest);
if (process.argv[2] === "apply") {
  const fields = JSON.parse(readFileSync(manifest, "utf8"));
  copyFileSync(manifest, original);
  const forLibrary = { ...fields, main: fields.exports["."].default, browser: undefined };
  writeFileSync(manifest, `${JSON.stringify(forLibrary, null, 2)}\n`);
}
