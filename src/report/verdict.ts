import { group } from "d3-array";
import type { ExperimentResult, Row } from "../run/rows";
import { type Contest, contestsOf, marginOf } from "./contest";
import { shorten } from "./escape";
import { distinct, extent, inWords } from "./lists";
import { formatCount, formatNumber, formatPercent, formatRate } from "./numbers";
import { aboveBound, rateOf, seriesIn, settingName } from "./rates";

const maxWinnersNamed = 3;

/** Who wins, by how much, and how far above the lower bound. Plain text. */
export function verdictSentence({ rows }: Pick<ExperimentResult, "rows">): string {
  const contests = contestsOf(rows);
  if (contests.length === 0) return whyNoRates(rows);
  const opposed = contests.filter((contest) => contest.outcome !== "unopposed");
  const sentence =
    opposed.length === 0 ? alone(contests) : contests.length === 1 ? ofOne(contests[0]) : ofMany(contests);
  return rows.every((row) => row.finished || row.error) ? sentence : `So far: ${sentence}`;
}

/** The verdict in a few words. Plain text. */
export function lensSummary({ rows }: Pick<ExperimentResult, "rows">): string {
  const failed = rows.filter((row) => row.error).length;
  const contests = contestsOf(rows);
  return [
    contests.length > 0 ? headline(contests) : failed < rows.length && "no rates",
    failed > 0 && `${formatCount(failed, "row")} failed`,
    rows.some((row) => !row.finished && !row.error) && "unfinished",
  ]
    .filter(Boolean)
    .join(", ");
}

function headline(contests: Contest[]): string {
  const best = contests.map(leaderOf);
  const tally = winners(contests);
  if (tally.length > maxWinnersNamed) return "the winner varies";
  if (tally.length > 0) {
    const [[series, wins]] = tally;
    const score = contests.length === 1 ? `at ${rates(best)}` : `${formatNumber(wins)} of ${formatNumber(best.length)}`;
    return `${shorten(series, 40)} wins ${score}`;
  }
  if (contests.some(({ outcome }) => outcome === "close")) return "too close to call";
  return contests.some(({ outcome }) => outcome === "tied") ? `a tie at ${rates(best)}` : `rate ${rates(best)}`;
}

function whyNoRates(rows: Row[]): string {
  if (rows.length > 0 && rows.every((row) => row.error)) return "Every row failed.";
  if (rows.every((row) => row.finished || row.error)) return "No row has an exact or a simulated failure rate.";
  return "No failure rates yet.";
}

function alone(contests: Contest[]): string {
  const best = contests.map(leaderOf);
  const names = seriesIn(best);
  const verb = names.length === 1 ? "has" : "have";
  return `${inWords(names)} ${verb} a failure rate of ${rates(best)}${bound(best, ", ")}.`;
}

function ofOne(contest: Contest): string {
  const { leaders, runnerUp, outcome } = contest;
  const names = inWords(leaders.map((row) => row.series));
  const best = leaders.slice(0, 1);
  if (outcome === "tied") return `${names} tie with a failure rate of ${rates(best)}${bound(best, ", ")}.`;
  if (outcome === "close") {
    const estimate = `at a failure rate of about ${rates(best)}${bound(best, ", ")}`;
    return `It is too close to call between ${names}, ${estimate}. More replicates may settle it.`;
  }
  const margin = `${formatPercent(marginOf(contest))} fewer failures than ${runnerUp!.series}`;
  return `${names} wins with a failure rate of ${rates(best)}: ${margin}${bound(best, ", and ")}.`;
}

function ofMany(contests: Contest[]): string {
  const best = contests.map(leaderOf);
  const byOutcome = group(contests, (contest) => contest.outcome);
  const won = byOutcome.get("won") ?? [];
  const [preposition, noun, nameOf] = settingWords(best);
  const share = (count: number): string => (count === contests.length ? "all" : `${formatNumber(count)} of`);
  const ofAll = (count: number): string =>
    `${preposition} ${share(count)} ${formatCount(contests.length, noun)}`.replace("all 2 ", "both ");

  const tally = winners(contests);
  if (tally.length > maxWinnersNamed) {
    const [first, last] = [won[0], won.at(-1)!]
      .map(leaderOf)
      .map((row) => `${row.series} ${preposition} ${nameOf(row)}`);
    return `The winner changes with the ${noun}, from ${first} to ${last}${bound(best, ". The best is ")}.`;
  }
  const clauses = [
    ...tally.map(([series, wins], place) => [place === 0 ? `${series} wins` : series, wins] as const),

    ["the lead is tied", byOutcome.get("tied")?.length ?? 0] as const,
    ["it is too close to call", byOutcome.get("close")?.length ?? 0] as const,
  ]
    .filter(([, count]) => count > 0)
    .map(
      ([words, count], place) =>
        `${words} ${place === 0 ? ofAll(count) : `${preposition} ${formatNumber(count)} of them`}`,
    );
  const score = clauses.join("; ");

  if (won.length === 0) return `${score[0].toUpperCase()}${score.slice(1)}${bound(best, ". The best is ")}.`;
  const margin = `${range(won.map(marginOf), formatPercent)} fewer failures than the next best`;
  const lead = clauses.length === 1 ? `${score}, with` : `${score}. The winner has`;
  return `${lead} ${margin}${bound(won.map(leaderOf), ", and is ")}.`;
}

function settingWords(best: Row[]): [preposition: string, noun: string, nameOf: (row: Row) => string] {
  if (best.every((row) => row.prior === best[0].prior))
    return ["at", "horizon", (row) => `n = ${formatNumber(row.horizon)}`];
  if (best.every((row) => row.horizon === best[0].horizon)) return ["for", "prior", (row) => row.prior];
  return ["in", "setting", settingName];
}

/** Each series' outright wins, most first. */
function winners(contests: Contest[]): [series: string, wins: number][] {
  const won = contests.filter(({ outcome }) => outcome === "won");
  return [...group(won, (contest) => leaderOf(contest).series)]
    .map(([series, wins]): [string, number] => [series, wins.length])
    .sort((one, other) => other[1] - one[1]);
}

function leaderOf(contest: Contest): Row {
  return contest.leaders[0];
}

function rates(rows: Row[]): string {
  return range(
    rows.map((row) => rateOf(row)!),
    formatRate,
  );
}

function bound(rows: Row[], joiner: string): string {
  // A simulated rate can fall below the bound by chance.
  const gaps = rows.flatMap((row) => aboveBound(row) ?? []).map((gap) => Math.max(0, gap));
  if (gaps.length === 0) return "";
  return `${joiner}${gaps.some(Boolean) ? `${range(gaps, formatPercent)} above` : "at"} the lower bound`;
}

function range(values: number[], format: (value: number) => string): string {
  return distinct(extent(values).map(format))
    .join(" to ")
    .replace(/^under \S+ to/, "up to");
}
