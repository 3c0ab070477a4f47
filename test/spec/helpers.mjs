import { expect } from "vitest";
import { applyEdits } from "../../src/spec/edits";
import { fixableAt } from "../../src/spec/typing/fixes";
import { readSpec } from "../../src/spec/read";

/** Files held in memory, by name. */
export function filesOf(contents = {}) {
  return {
    resolve: (name) => `/specs/${name}`,
    read(path, maxBytes) {
      const name = path.slice("/specs/".length);
      if (!Object.hasOwn(contents, name)) throw new Error(`There is no file ${path}.`);
      const bytes = Buffer.from(contents[name]);
      if (bytes.length > maxBytes) throw new Error(`${path} is too large.`);
      return bytes;
    },
  };
}

export const uniform = { type: "beta", a: 1, b: 1 };

/** The text of a spec with one experiment, which has these keys in place of the plainest ones. */
export function specText(keys = {}) {
  return JSON.stringify({ experiments: [{ prior: uniform, horizon: 100, strategies: ["m-run"], ...keys }] }, null, 2);
}

export function casesOf(keys, files) {
  const { experiments, problems } = readSpec(specText(keys), filesOf(files));
  expect(problems).toEqual([]);
  return experiments[0].cases;
}

/** Each problem, with the text that it marks as `at`. */
export function problemsIn(text, files) {
  return readSpec(text, filesOf(files)).problems.map((problem) => ({
    ...problem,
    at: text.slice(problem.span.offset, problem.span.offset + problem.span.length),
  }));
}

export function onlyProblem(keys, files) {
  const problems = problemsIn(typeof keys === "string" ? keys : specText(keys), files);
  expect(problems).toHaveLength(1);
  return problems[0];
}

/** The quick fixes at a text's only problem. */
export function fixesOf(text, files = {}) {
  return fixableAt(text, onlyProblem(text, files).span, filesOf(files), Object.keys(files)).map(({ fix }) => fix);
}

/** The text once its only problem's fix is taken, which must leave no problem. */
export function fixed(keys, files) {
  const text = typeof keys === "string" ? keys : specText(keys);
  const fixes = fixesOf(text, files);
  expect(fixes).toHaveLength(1);
  const result = applyEdits(text, fixes[0].edits);
  expect(problemsIn(result, files)).toEqual([]);
  return result;
}
