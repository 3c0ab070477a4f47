// What if the prior is not known? Over several priors, the strategy that falls least short of the bound at its worst.
import { greatest } from "d3-array";
import { figureByKey } from "../figures/catalogue";
import { conditionsSuffix } from "../figures/conditions";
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
  /** Of the worst row, as a share of the bound. */
  gap: number;
}

const { aboveBound, lowerBound } = figureByKey;

const ofBound: Record<Measure, string> = { failures: "above the lower bound", successes: "below the upper bound" };

/** Plain text. It is empty unless there are several priors and several strategies. */
export function worstCaseSentence(rows: Row[], measure: Measure): string {
  // No share can be taken of a bound of zero.
  const hasBound = (row: Row): boolean => (lowerBound.read(row, measure) ?? 0) >= negligible;
  const settings = bySetting(rows);
  const bounded = settings.filter((setting) => setting.some(hasBound));
  const judged = bounded.flat();
  if (judged.every((row) => row.prior === judged[0].prior) || seriesIn(judged).length < 2) return "";

  const candidates = groupsOf(judged, (row) => row.series)
    .filter((own) => own.length === bounded.length && own.every((row) => aboveBound.read(row, measure) !== null))
    .map((own): Candidate => {
      const worst = greatest(own, (row) => aboveBound.read(row, measure))!;
      return { rows: own, worst, gap: aboveBound.read(worst, measure)! };
    })
    .sort((one, other) => one.gap - other.gap);
  if (candidates.length === 0) return "";

  const leaders = leadersAmong(candidates, measure);
  const scope = bounded.length < settings.length ? "Where the bound is known and above zero" : "Over these priors";
  const overall = `${scope}, ${outcome(leaders, measure)}`;
  if (!leaders.some(followsTruePrior)) return `${overall}.`;
  // Whoever doubts the prior cannot play a strategy that is tuned to the true one.
  const playable = candidates.filter((candidate) => !followsTruePrior(candidate));
  const told = leaders.filter(followsTruePrior);
  const who = told.length < leaders.length ? namesOf(told) : told.length > 1 ? "they" : "it";
  const caveat = `${overall}, but ${who} ${told.length > 1 ? "are" : "is"} tuned to each true prior.`;
  if (playable.length === 0) return caveat;
  return `${caveat} Of those that are not, ${outcome(leadersAmong(playable, measure), measure)}.`;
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
