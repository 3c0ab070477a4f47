import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const node = { group: ["node:*"], message: "This layer also runs where there is no Node." };
const vscode = { regex: "^vscode$", message: "Only src/extension talks to VS Code." };
const layers = (...names) => ({
  regex: `^\\.\\./(\\.\\./)*(src/)?(${names.join("|")})(/|$)`,
  message: "Data flows one way: see docs/architecture.md.",
});
const typesOf = (...names) => ({ ...layers(...names), allowTypeImports: true });
const boundary = (folder, ...patterns) => ({
  files: [`${folder}/**`],
  rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
});

export default defineConfig(
  globalIgnores(["dist", ".vscode-test"]),
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ["**/*.{js,mjs,cjs}"], languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.ts", "webview/**/*.{ts,tsx}"],
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/consistent-type-imports": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  boundary("src/engine", node, vscode, layers("spec", "run", "report", "extension", "cli")),
  boundary("src/spec", node, vscode, layers("run", "report", "extension", "cli")),
  boundary("src/run", vscode, layers("report", "extension", "cli")),
  boundary("src/report", node, vscode, typesOf("engine", "spec", "run"), layers("extension", "cli")),
  boundary("src/library", vscode, layers("extension", "cli")),
  boundary("src/cli", vscode, layers("extension")),
  boundary("src/extension", layers("cli")),
  boundary("webview", node, vscode, typesOf("engine", "spec", "run", "extension"), layers("cli")),
);
