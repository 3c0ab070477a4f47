import { GittinsPlayer, type GittinsRule, type GittinsState } from "../gittins/player";
import type { Beliefs } from "../world";
import type { Plan } from "./plan";

/** Always the arm with the least index, old or fresh. The rule says what the indices are. */
export function gittinsPlan(rule: GittinsRule, { horizon, arms }: Beliefs): Plan<GittinsState> {
  return { arms, player: (_, state) => new GittinsPlayer(rule, horizon, arms, state) };
}
