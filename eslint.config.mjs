import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// Who may import whom is in .dependency-cruiser.mjs.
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
  {
    // These also run where there is no Node.
    files: ["src/{text,engine,figures,spec,report}/**"],
    rules: { "no-restricted-globals": ["error", "process", "Buffer", "require", "setImmediate", "__dirname"] },
  },
  {
    files: ["src/engine/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: 'VariableDeclaration[kind="let"] > VariableDeclarator > ArrayPattern',
          message: "A number that starts this way is boxed at each step of a loop. Declare each by itself.",
        },
      ],
    },
  },
);
