import type { KeyValue } from "../game/job";
import type { Fault } from "../keys";
import type { Condition, Strategy } from "./strategy";

const refusals: Record<Condition, string> = {
  late: "must see each outcome before the next trial",
  warmStart: "cannot start from past records",
  unknownHorizon: "needs to know the horizon",
};

const namedValues: KeyValue[] = ["auto", "best", "asymptotic"];

/** Why a strategy with these settings cannot play under a condition, on a pool of `arms` or Infinity. */
export function conditionFault(
  { type, takes }: Pick<Strategy, "type" | "takes">,
  settings: Record<string, KeyValue>,
  condition: Condition,
  arms: number,
): Fault | undefined {
  if (!takes?.includes(condition)) {
    return {
      message: `\`${type}\` ${refusals[condition]}. Use another strategy, such as \`gittins\` or \`thompson\`.`,
    };
  }
  if (condition !== "unknownHorizon") return undefined;
  // With no horizon, a subsample is the whole pool.
  const key = Object.keys(settings).find(
    (key) => namedValues.includes(settings[key]) && !(key === "subsample" && arms < Infinity),
  );
  if (key === undefined) return undefined;
  return { key, message: `\`${type}\` works out \`${key}\` from the horizon, which is unknown. Give it a number.` };
}
