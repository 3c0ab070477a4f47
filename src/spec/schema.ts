import { experimentSnippet, specKeys } from "./format";
import { priorKeys } from "./priors";

/**
 * The JSON schema of a spec. It gives completions, hover help and snippets, and accepts anything:
 * `readSpec` finds the faults, so that none is shown twice and each comes with the way to fix it.
 */
export const schema = {
  $schema: "http://json-schema.org/draft-07/schema#",
  allowComments: true,
  allowTrailingCommas: true,
  ...specKeys.hints,
  defaultSnippets: [
    { label: "Many Arms spec", bodyText: `{\n\t"experiments": [\n${experimentSnippet.replace(/^/gm, "\t\t")}\n\t]\n}` },
  ],
  definitions: { prior: priorKeys.hints },
};
