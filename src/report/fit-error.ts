// Whether a win on a fitted prior holds under the other priors that the data allow.
import { greatest } from "d3-array";
import { sameRate } from "../figures/quantity";
import type { Refits, Row } from "../run/rows";
import type { Contest } from "./contest";

/** A win survives if it is lost in no more than this share of the refits. */
const toleratedShare = 0.05;
/** Noise alone puts a rival this far ahead in 0.6% of refits, so even several equal rivals stay under that share. */
const standardErrors = 2.5;

export interface FitDoubt {
  /** Of the refits, in which some rival is better. */
  share: number;
  /** The one that is better most often. */
  rival: Row;
}

/** Undefined if the win survives, or there is no win or no refit. */
export function fitDoubtOf({ order: [winner, ...rivals], outcome }: Contest): FitDoubt | undefined {
  const own = winner.refits;
  if (outcome !== "won" || !own) return undefined;
  const upsets = rivals.flatMap((rival) => (rival.refits ? { rival, refits: refitsLost(own, rival.refits) } : []));
  const share = new Set(upsets.flatMap(({ refits }) => refits)).size / own.rates.length;
  return share > toleratedShare ? { share, rival: greatest(upsets, ({ refits }) => refits.length)!.rival } : undefined;
}

/** The numbers of the refits in which the rival is better by more than simulation noise explains. */
function refitsLost(winner: Refits, rival: Refits): number[] {
  const noise = standardErrors * Math.hypot(winner.standardError, rival.standardError);
  return winner.rates.flatMap((rate, refit) =>
    rate - rival.rates[refit] > noise && !sameRate(rate, rival.rates[refit]) ? refit : [],
  );
}
