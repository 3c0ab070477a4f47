// Makes the JSON schema and the tables of the spec reference from the definitions in src/spec.
// Run it to bring docs/spec-reference.md up to date.
import { build } from "esbuild";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";

const pathOf = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
export const referencePath = pathOf("docs/spec-reference.md");

async function load(source) {
  const { outputFiles } = await build({
    entryPoints: [pathOf(source)],
    bundle: true,
    write: false,
    platform: "node",
    format: "esm",
    mainFields: ["module", "main"],
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

export async function writeSchema() {
  const { schema } = await load("src/spec/schema.ts");
  await mkdir(pathOf("dist"), { recursive: true });
  await writeFile(pathOf("dist/bandit.schema.json"), JSON.stringify(schema));
}

/** The page, with whatever stands between each pair of markers made anew. */
export async function withFreshTables(page, parts) {
  const { format } = await import("prettier");
  const markers = /(<!-- generated: (\w+) -->).*?(<!-- end -->)/gs;
  const fresh = page.replace(markers, (_, start, name, end) => [start, parts[name], end].join("\n\n"));
  return format(fresh, { parser: "markdown", printWidth: 120 });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { referenceParts } = await load("src/spec/reference.ts");
  await writeFile(referencePath, await withFreshTables(await readFile(referencePath, "utf8"), referenceParts));
}
