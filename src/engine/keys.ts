// How priors and strategies declare their keys. The spec's checks, its schema, hovers and the reference come from these.

import type { Expression } from "./expression";

/** A number, a named value or a choice, a flag that is on, a file's absolute path, or a formula. */
export type KeyValue = number | string | true | Expression;

export type NamedValue = "auto" | "asymptotic" | "best";

interface Documented {
  /** Markdown, a sentence or two. */
  help: string;
}

/** Sweeps. In a strategy it may also be an expression in n, or one of `named`. Required unless it has a default. */
export interface NumberKey extends Documented {
  kind: "number";
  whole?: boolean;
  min: number;
  max?: number;
  named?: NamedValue[];
  default?: number | "auto";
  /** What a snippet offers when there is no default. */
  example?: number;
}

/** A whole number that the strategy can choose for itself. */
export function tunedKey(help: string, more: Partial<NumberKey> = {}): NumberKey {
  return { kind: "number", whole: true, min: 1, named: ["auto", "best"], default: "auto", help, ...more };
}

/** A list of numbers that is one value, never a sweep. */
export interface NumberListKey extends Documented {
  kind: "numbers";
  min: number;
  max?: number;
  optional?: boolean;
  example?: number[];
}

/** One of a few words. Always optional. */
export interface ChoiceKey extends Documented {
  kind: "choice";
  choices: string[];
  default?: string;
}

/** Off unless it is written. While it is off, a job's settings leave it out. */
export interface FlagKey extends Documented {
  kind: "flag";
}

/** A required formula, which reaches the engine as an `Expression`. It may use the strategy's own `parameters` too. */
export interface FormulaKey extends Documented {
  kind: "formula";
  variables: string[];
  example: string;
}

/** A required path, relative to the spec. */
export interface FileKey extends Documented {
  kind: "file";
  extensions: string[];
  example: string;
}

/** Keys with a shape of their own: a mixture's components, a data file's headers, the user's named numbers. */
export interface StructuredKey extends Documented {
  kind: "components" | "columns" | "parameters";
}

export type Key = NumberKey | NumberListKey | ChoiceKey | FlagKey | FormulaKey | FileKey | StructuredKey;

/** What is wrong with values that are each fine alone, and how to fix it. */
export interface Fault {
  /** The key to point at; without one, the whole prior or strategy. */
  key?: string;
  message: string;
}
