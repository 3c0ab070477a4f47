import { LedgerPlayer } from "../engine/game/ledger/ledger-player";
import { Random } from "../engine/random/generator";
import type { NamedArm } from "./roster";
import type { CheckedPlayer } from "./saved";
import { unpack } from "./state";
import { chooserFor } from "./strategies";

/** `adapt` makes its retries within this many trials of a batch's start. The rest are placed all at once. */
const openingTrials = 16;

/** By name, how the next trials would fall. It plays on the state that it is given, which must be a copy. */
export function allocation(saved: CheckedPlayer, count: number): Record<string, number> {
  const random = Random.restored(saved.random);
  const { roster, ledger } = unpack(saved);
  const player = new LedgerPlayer(
    chooserFor(saved),
    Math.min(roster.size, saved.strategy.subsample ?? Infinity),
    random,
    ledger,
    true,
  );
  const trials = new Map<NamedArm, number>();
  let left = count;
  function give(place: number, more: number): void {
    if (place === roster.tried.length) roster.markTried(roster.untried[random.below(roster.untried.length)]);
    if (more > 0) trials.set(roster.tried[place], (trials.get(roster.tried[place]) ?? 0) + more);
    left -= more;
  }

  for (const arm of [...roster.added].slice(0, Math.ceil(count / 4))) {
    roster.markTried(arm);
    give(player.start(player.addArm()), 1);
  }
  for (let trial = 0; trial < openingTrials && left > 0; trial++) give(player.choose(), 1);
  player.startMany(left).forEach((more, place) => give(place, Math.round(more)));
  return Object.fromEntries(
    [...trials].sort(([, one], [, other]) => other - one).map(([{ name }, count]) => [name, count]),
  );
}
