import type { ChooserMaker } from "../game/ledger/ledger";
import { LedgerPlayer, newLedger, type LedgerState } from "../game/ledger/ledger-player";
import type { Beliefs } from "../game/world";
import type { Plan } from "../strategies/plan";

const isLedger = (state: unknown): state is LedgerState => "awaited" in (state as object);

/** A strategy's quick plan in the papers' game. With late outcomes, a past or `adapt`, its chooser plays instead. */
export function withLedger(plan: Plan, chooser: ChooserMaker, beliefs: Beliefs, adapt = false): Plan {
  const { arms = beliefs.arms } = plan;
  const onLedger: Plan<LedgerState> = {
    arms,
    takesLate: true,
    player: ({ random, past = [] }, state = newLedger(past, adapt, beliefs.outOfOrder)) =>
      new LedgerPlayer(chooser, arms, random, state),
  };
  if (beliefs.late || adapt) return onLedger;
  return {
    ...plan,
    player: (tools, state) => (((state ? isLedger(state) : tools.past) ? onLedger : plan) as Plan).player(tools, state),
  };
}
