import { specKeys } from "./format";
import { priorKeys } from "./priors";

/**
 * The JSON schema of a spec, for editors that treat it as plain JSON. It gives keys and their help, and accepts anything:
 * `readSpec` finds the faults, so that none is shown twice and each comes with the way to fix it.
 */
export const schema = {
  $schema: "http://json-schema.org/draft-07/schema#",
  allowComments: true,
  allowTrailingCommas: true,
  ...specKeys.schema,
  definitions: { prior: priorKeys.schema },
};
