// What if the prior is not known? Over several priors, the strategy that falls least short of the bound at its worst.
import { greatest } from "d3-array";
import { conditionsSuffix } from "../engine/game/conditions";
import { figureByKey } from "../figures/catalogue";
import { negligible } from "../figures/quantity";
import type { Row } from "../run/rows";
import type { Measure } from "../spec/experiment";
import { beats } from "./contest";
import { groupsOf, inWords } from "./lists";
import { formatPercent } from "./numbers";
import { bySetting, seriesIn, settingKey, settingName } from "./rates";

/** One series, with a row in every setting. */
interface Candidate {
  rows: Row[];
  worst: Row;
  /** How far its worst row is above the bound, as a share of the bound. */
  gap: number;
}

const { aboveBound, lowerBound } = figureByKey;

const ofBound: Record<Measure, string> = { failures: "above the lower bound", successes: "below the upper bound" };

/** Plain text. It is empty unless there are several priors and several strategies. */
export function worstCaseSentence(rows: Row[], measure: Measure): string {
  const [leaders, playable] = safest(rows, measure);
  if (!leaders) return "";
  const inEverySetting = leaders[0].rows.length === bySetting(rows).length;
  const scope = inEverySetting ? "Over these priors" : "Where the bound is known and above zero";
  const overall = `${scope}, ${outcome(leaders, measure)}`;
  const told = leaders.filter(followsTruePrior);
  if (told.length === 0) return `${overall}.`;
  const who = told.length < leaders.length ? namesOf(told) : told.length > 1 ? "they" : "it";
  const caveat = `${overall}, but ${who} ${told.length > 1 ? "are" : "is"} tuned to each true prior.`;
  return playable ? `${caveat} Of those that are not, ${outcome(playable, measure)}.` : caveat;
}

/** The worst row of each strategy that the sentence names first. */
export function worstCaseRows(rows: Row[], measure: Measure): Row[] {
  return safest(rows, measure).map(([{ worst }]) => worst);
}

/**
 * The leaders of all, if any. Whoever doubts the prior cannot play a strategy that is tuned to the true one, so if one
 * such leads, the leaders of the rest follow.
 */
function safest(rows: Row[], measure: Measure): Candidate[][] {
  const candidates = candidatesIn(rows, measure);
  if (candidates.length === 0) return [];
  const leaders = leadersAmong(candidates, measure);
  const playable = leaders.some(followsTruePrior) ? candidates.filter((each) => !followsTruePrior(each)) : [];
  return playable.length > 0 ? [leaders, leadersAmong(playable, measure)] : [leaders];
}

/** The series that have a rate in every setting, with the best worst case first. */
function candidatesIn(rows: Row[], measure: Measure): Candidate[] {
  const ofOnePrior = (some: Row[]): boolean => some.every((row) => row.prior === some[0].prior);
  if (ofOnePrior(rows)) return [];
  // No share can be taken of a bound of zero.
  const hasBound = (row: Row): boolean => (lowerBound.read(row, measure) ?? 0) >= negligible;
  const bounded = bySetting(rows).filter((setting) => setting.some(hasBound));
  const judged = bounded.flat();
  if (ofOnePrior(judged) || seriesIn(judged).length < 2) return [];
  const gapOf = (row: Row): number | null => aboveBound.read(row, measure);
  return groupsOf(judged, (row) => row.series)
    .filter((own) => own.length === bounded.length && own.every((row) => gapOf(row) !== null))
    .map((own) => {
      const worst = greatest(own, gapOf)!;
      return { rows: own, worst, gap: gapOf(worst)! };
    })
    .sort((one, other) => one.gap - other.gap);
}

/** Whether it is told each prior, and plays otherwise for knowing it. */
function followsTruePrior({ rows }: Candidate): boolean {
  if (rows[0].assumedPrior !== null) return false;
  const differ = (same: Row[]): boolean => groupsOf(same, (row) => JSON.stringify(row.parameters)).length > 1;
  return rows[0].readsPrior ?? groupsOf(rows, (row) => row.horizon + conditionsSuffix(row)).some(differ);
}

/** The first, then those whose worst row is not clearly worse than every row of the first. */
function leadersAmong([best, ...others]: Candidate[], measure: Measure): Candidate[] {
  const gapsOf = (row: Row): number[] => aboveBound.errorBar!(row, measure) ?? [aboveBound.read(row, measure)!];
  const ceilings = best.rows.map((row) => ({ row, setting: settingKey(row), gap: gapsOf(row).at(-1)! }));
  const isBeaten = ({ worst }: Candidate): boolean => {
    const [place, [floor]] = [settingKey(worst), gapsOf(worst)];
    return ceilings.every(({ row, setting, gap }) => (setting === place ? beats(row, worst) : gap < floor - 1e-9));
  };
  return [best, ...others.filter((other) => !isBeaten(other))];
}

const namesOf = (candidates: Candidate[]): string => inWords(candidates.map(({ worst }) => worst.series));

function outcome(leaders: Candidate[], measure: Measure): string {
  const [{ rows, worst, gap }] = leaders;
  // A simulated rate can pass the bound by chance.
  const distance = `${formatPercent(Math.max(0, gap))} ${ofBound[measure]}`;
  if (leaders.length === 1) {
    const onlyPriorVaries = groupsOf(rows, (row) => row.prior).length === rows.length;
    const where = onlyPriorVaries ? worst.prior : settingName(worst);
    return `${worst.series} has the best worst case, ${distance} for ${where}`;
  }
  return leaders.every(({ rows }) => rows.every((row) => row.exact !== null))
    ? `${namesOf(leaders)} tie for the best worst case, ${distance}`
    : `the best worst case is too close to call between ${namesOf(leaders)}, at about ${distance}`;
}
