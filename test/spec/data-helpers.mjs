// For tests of a `data` prior whose file is "a.csv".
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { columnQuestion } from "../../src/spec/csv/questions";
import { applyEdits } from "../../src/spec/edits";
import { casesOf, filesOf, fixesOf, onlyProblem, specText } from "./helpers.mjs";

export const fixture = (name) =>
  readFileSync(`test/spec/fixtures/${name.includes(".") ? name : `${name}.csv`}`, "utf8");

export const data = (keys) => ({ type: "data", file: "a.csv", ...keys });
export const caseOf = (csv, columns, keys) => casesOf({ prior: data({ columns, ...keys }) }, { "a.csv": csv })[0];
export const priorOf = (...read) => caseOf(...read).job.prior;
export const problemOf = (csv, columns, keys) => onlyProblem({ prior: data({ columns, ...keys }) }, { "a.csv": csv });

/** Its arms, successes and trials, or for rates alone, its arms. */
export function totalsOf(csv, columns, keys) {
  const { rates, trials } = priorOf(csv, columns, { fit: "empirical", ...keys });
  const sum = (values) => Math.round(values.reduce((sum, value) => sum + value));
  return trials ? [rates.length, sum(rates.map((rate, arm) => rate * trials[arm])), sum(trials)] : [rates.length];
}

/** The prior's keys but its type and file, after each quick fix of its only problem. */
export function remediesFor(csv, columns, keys) {
  const text = specText({ prior: data({ columns, ...keys }) });
  return fixesOf(text, { "a.csv": csv }).map(({ edits }) => {
    const { prior } = JSON.parse(applyEdits(text, edits)).experiments[0];
    return Object.fromEntries(Object.entries(prior).slice(2));
  });
}

/** Answers New Experiment from CSV. Each choice matches a label, or is such a pattern and the text to type. */
export function answer(csv, choices) {
  const ask = (step) => columnQuestion("a.csv", filesOf({ "a.csv": csv }), step);
  let step = { ask: "proposals", draft: { columns: {} } };
  for (const [pattern, typed] of choices.map((choice) => [choice].flat())) {
    const { answers } = ask(step);
    const chosen = answers.find(({ label }) => pattern.test(label));
    expect(chosen, `${pattern} among ${answers.map(({ label }) => label)}`).toBeDefined();
    expect(!!chosen.next.typing).toBe(typed !== undefined);
    step = { ...chosen.next, typed };
  }
  return { step, asked: step.ask === "nothing" ? undefined : ask(step) };
}
