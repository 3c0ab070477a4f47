import { GittinsPlayer, type GittinsRule, type GittinsState } from "../gittins/player";
import { gittinsChooser } from "../ledger/choosers";
import type { Beliefs } from "../world";
import { withLedger } from "./ledger";
import type { Plan } from "./plan";

/** Always the arm with the least index, old or fresh. The rule says what the indices are. */
export function gittinsPlan(rule: GittinsRule, beliefs: Beliefs, adapt?: boolean): Plan {
  const { horizon, arms } = beliefs;
  const plan: Plan<GittinsState> = { arms, player: (_, state) => new GittinsPlayer(rule, horizon, arms, state) };
  return withLedger(plan, gittinsChooser(rule), beliefs, adapt);
}
