import { group } from "d3-array";
import { differenceInterval } from "../figures/difference";
import { gapToBound, inMeasure, rateOf } from "../figures/quantity";
import type { ExperimentResult, Row } from "../run/rows";
import type { Measure } from "../spec/experiment";
import { counted, grouped } from "../text/numbers";
import { type Contest, contestsOf, leaderOf, marginOf, maxWinnersNamed, namedWinners, winsBySeries } from "./contest";
import { shorten } from "./escape";
import { fitDoubtOf } from "./fit-error";
import { capitalised, distinct, extent, inWords } from "./lists";
import { newArmsSentence } from "./new-arms";
import { formatFigure, type Notation, notationOf, quantityNames } from "./notation";
import { formatPercent } from "./numbers";
import { seriesIn, settingName } from "./rates";
import { conditions, horizon, prior, varies } from "./tables/fields";
import { worstCaseSentence } from "./worst-case";

type Judged = Pick<ExperimentResult, "rows" | "measure">;

const words: Record<Measure, { better: string; side: string; bound: string }> = {
  failures: { better: "fewer failures", side: "above", bound: "the lower bound" },
  successes: { better: "more successes", side: "below", bound: "the upper bound" },
};

/** Who wins, by how much, how far from the bound, and who is safest over several priors. Plain text. */
export function verdictSentence({ rows, measure }: Judged): string {
  const contests = contestsOf(rows);
  if (contests.length === 0) return whyNoRates(rows, quantityNames[measure]);
  const opposed = contests.some((contest) => contest.outcome !== "unopposed");
  const judge = !opposed ? alone : contests.length === 1 ? ofOne : ofMany;
  const notation = notationOf(contests, measure);
  const outcome = judge(contests, notation) + fitWarning(contests);
  const newArms = newArmsSentence(contests, (row) => `a ${quantityNames[measure]} of ${rates([row], notation)}`);
  const sentence = [outcome, newArms, worstCaseSentence(rows, measure)].filter(Boolean).join(" ");
  return rows.every((row) => row.finished || row.error) ? sentence : `So far: ${sentence}`;
}

/** The verdict in a few words. Plain text. A caller may say for itself that rows are unfinished. */
export function lensSummary({ rows, measure }: Judged, saysUnfinished = true): string {
  const failed = rows.filter((row) => row.error).length;
  const contests = contestsOf(rows);
  return [
    contests.length > 0 ? headline(contests, notationOf(contests, measure)) : failed < rows.length && "no rates",
    contests.some(fitDoubtOf) && "within the fit's error",
    failed > 0 && `${counted(failed, "row")} failed`,
    saysUnfinished && rows.some((row) => !row.finished && !row.error) && "unfinished",
  ]
    .filter(Boolean)
    .join(", ");
}

function headline(contests: Contest[], notation: Notation): string {
  const rate = rates(contests.map(leaderOf), notation);
  // A bare rate is a failure rate.
  const named = notation.measure === "successes" ? `success rate ${rate}` : undefined;
  const wins = winsBySeries(contests);
  if (wins.length > maxWinnersNamed) return "the winner varies";
  if (wins.length > 0) {
    const score =
      contests.length > 1 ? `${grouped(wins[0].length)} of ${grouped(contests.length)}` : `at ${named ?? rate}`;
    return `${shorten(wins[0][0].series, 40)} wins ${score}`;
  }
  if (contests.some(({ outcome }) => outcome === "close")) return "too close to call";
  return contests.some(({ outcome }) => outcome === "tied") ? `a tie at ${named ?? rate}` : (named ?? `rate ${rate}`);
}

function whyNoRates(rows: Row[], rate: string): string {
  if (rows.length > 0 && rows.every((row) => row.error)) return "Every row failed.";
  if (rows.every((row) => row.finished || row.error)) return `No row has an exact or a simulated ${rate}.`;
  return `No ${rate}s yet.`;
}

function alone(contests: Contest[], notation: Notation): string {
  const best = contests.map(leaderOf);
  const names = seriesIn(best);
  const verb = names.length === 1 ? "has" : "have";
  const rate = `${quantityNames[notation.measure]} of ${rates(best, notation)}`;
  return `${inWords(names)} ${verb} a ${rate}${bound(best, notation, ", ")}.`;
}

function ofOne([contest]: Contest[], notation: Notation): string {
  const { leaders, order, outcome } = contest;
  const names = inWords(leaders.map((row) => row.series));
  const best = leaders.slice(0, 1);
  const [aRateOf, rate] = [`a ${quantityNames[notation.measure]} of`, rates(best, notation)];
  if (outcome === "tied") return `${names} tie with ${aRateOf} ${rate}${bound(best, notation, ", ")}.`;
  if (outcome === "close") {
    const estimate = `at ${aRateOf} about ${rate}${bound(best, notation, ", ")}`;
    return `It is too close to call between ${names}, ${estimate}. More replicates may settle it.`;
  }
  const margin = `${margins([contest], notation)} than ${order[1].series}${leadInterval(contest, notation)}`;
  return `${names} wins with ${aRateOf} ${rate}: ${margin}${bound(best, notation, ", and ")}.`;
}

function ofMany(contests: Contest[], notation: Notation): string {
  const best = contests.map(leaderOf);
  const byOutcome = group(contests, (contest) => contest.outcome);
  const [won, close] = [byOutcome.get("won") ?? [], byOutcome.get("close") ?? []];
  const [preposition, noun, nameOf] = settingWords(best);
  const share = (count: number): string => (count === contests.length ? "all" : `${grouped(count)} of`);
  const ofAll = (count: number): string =>
    `${preposition} ${share(count)} ${counted(contests.length, noun)}`.replace("all 2 ", "both ");

  const wins = winsBySeries(contests);
  if (wins.length > maxWinnersNamed) {
    const [first, last] = namedWinners(contests).map((row) => `${row.series} ${preposition} ${nameOf(row)}`);
    return `The winner changes with the ${noun}, from ${first} to ${last}${bound(best, notation, ". The best is ")}.`;
  }
  const clauses = [
    ...wins.map(({ length, 0: { series } }, place) => [place === 0 ? `${series} wins` : series, length] as const),
    ["the lead is tied", byOutcome.get("tied")?.length ?? 0] as const,
    [`it is too close to call${between(close)}`, close.length] as const,
  ]
    .filter(([, count]) => count > 0)
    .map(([who, count], place) => `${who} ${place === 0 ? ofAll(count) : `${preposition} ${grouped(count)} of them`}`);
  const score = clauses.join("; ");

  if (won.length === 0) return `${capitalised(score)}${bound(best, notation, ". The best is ")}.`;
  const lead = clauses.length === 1 ? `${score}, with` : `${score}. The winner has`;
  return `${lead} ${margins(won, notation)} than the next best${bound(won.map(leaderOf), notation, ", and is ")}.`;
}

/** Unless the contenders are named, a strategy that is far behind would seem to be one of them. */
function between(close: Contest[]): string {
  const names = seriesIn(close.flatMap(({ leaders }) => leaders));
  const leavesSomeOut = names.length < seriesIn(close.flatMap(({ order }) => order)).length;
  return leavesSomeOut && names.length <= maxWinnersNamed ? ` between ${inWords(names)}` : "";
}

function fitWarning(contests: Contest[]): string {
  const doubts = contests.flatMap((contest) => fitDoubtOf(contest) ?? []);
  if (doubts.length === 0) return "";
  const rivals = doubts.map(({ rival }) => rival);
  const [preposition, noun, nameOf] = settingWords(contests.map(leaderOf));
  const settings = doubts.length === 1 ? nameOf(rivals[0]) : counted(doubts.length, noun);
  const where = contests.length === 1 ? "" : ` ${preposition} ${settings}`;
  const shares = range(
    doubts.map(({ share }) => share),
    formatPercent,
  );
  const upset = `a rival does better in ${shares} of the prior's refits, most often ${inWords(seriesIn(rivals))}`;
  return ` The win does not survive the fit's error${where}: ${upset}.`;
}

function settingWords(best: Row[]): [preposition: string, noun: string, nameOf: (row: Row) => string] {
  const [field = horizon, ...others] = [prior, horizon, ...conditions].filter((field) => varies(field, best));
  if (others.length > 0 || field.key === "newArms") return ["in", "setting", settingName];
  if (field === prior) return ["for", "prior", prior.text];
  return [
    "at",
    field === horizon ? "horizon" : field.title.toLowerCase(),
    (row) => `${field.key} = ${field.text(row)}`,
  ];
}

function rates(rows: Row[], notation: Notation): string {
  const values = rows.map((row) => inMeasure(rateOf(row)!, notation.measure));
  return range(values, (value) => formatFigure(value, "rate", notation));
}

/** "20% fewer failures". No share can be taken of a runner-up's successes when it has none. */
function margins(won: Contest[], { measure }: Notation): string {
  const all = won.map((contest) => marginOf(contest, measure));
  const finite = all.filter(Number.isFinite);
  if (finite.length === all.length) return `${range(all, formatPercent)} ${words[measure].better}`;
  return `${finite.length > 0 ? `at least ${formatPercent(extent(finite)[0])} ` : ""}${words[measure].better}`;
}

/** The interval of a lead, if both rates are only simulated: their own intervals do not show how sure it is. */
function leadInterval({ order: [winner, runnerUp] }: Contest, { measure }: Notation): string {
  const whole = inMeasure(rateOf(runnerUp)!, measure);
  if (winner.exact !== null || runnerUp.exact !== null || whole === 0) return "";
  const shares = differenceInterval(runnerUp, winner).map((end) => end / whole);
  // Ends that read alike say no more than the margin does.
  return distinct(shares.map(formatPercent)).length > 1 ? ` (95% interval ${range(shares, formatPercent)})` : "";
}

function bound(rows: Row[], { measure }: Notation, joiner: string): string {
  // A simulated rate can pass the bound by chance.
  const gaps = rows.flatMap((row) => gapToBound(row, measure) ?? []).map((gap) => Math.max(0, gap));
  // The sentence would seem to be of all the settings, even those that have no bound.
  if (gaps.length === 0 || rows.some((row) => row.whyNull.lowerBound)) return "";
  const { side, bound } = words[measure];
  return `${joiner}${gaps.some(Boolean) ? `${range(gaps, formatPercent)} ${side}` : "at"} ${bound}`;
}

function range(values: number[], format: (value: number) => string): string {
  return distinct(extent(values).map(format))
    .join(" to ")
    .replace(/^under \S+ to/, "up to");
}
