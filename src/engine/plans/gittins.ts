import { GittinsPlayer, type GittinsRule, type GittinsState } from "../accelerators/gittins";
import type { Beliefs } from "../game/world";
import { gittinsChooser } from "../rules/ranking/choosers";
import type { Plan } from "../strategies/plan";
import { withLedger } from "./ledger";

/** Always the arm with the least index, old or fresh. The rule says what the indices are. */
export function gittinsPlan(rule: GittinsRule, beliefs: Beliefs, adapt?: boolean): Plan {
  const { horizon, arms } = beliefs;
  const plan: Plan<GittinsState> = { arms, player: (_, state) => new GittinsPlayer(rule, horizon, arms, state) };
  return withLedger(plan, gittinsChooser(rule), beliefs, adapt);
}
