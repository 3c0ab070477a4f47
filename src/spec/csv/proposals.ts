// The problems of a `data` prior that another `columns` would solve.
import { oneLineJson } from "../../text/json";
import { joined, likeliest, quoted } from "../wording";
import { type Columns, completeColumns, headerName } from "./columns";
import type { Complain } from "./complaints";
import { guessColumns, guessLog, guessTrials } from "./guess";
import { columnOf, complainOfHeader, type CsvSample, sampleOf } from "./layout";
import { type ColumnProfile, profilesOf } from "./profiles";

const written = (columns: Columns): string => `"columns": ${oneLineJson(columns)}`;

const needs =
  "`columns` must name a `rate` or `failureRate`, two of `successes`, `failures` and `trials`, or a log's `arm` and outcome.";

const armsInColumns =
  "Each column holds only 0 and 1, so each seems to be an arm. Give each trial a line, with its arm in one column " +
  "and its outcome in another, or give each arm a line with its `successes` and `trials`.";

function hasArmsInColumns(all: ColumnProfile[]): boolean {
  return all.filter(({ kind }) => kind === "outcomes").length > 1 && !guessLog(all);
}

/** For a file that lacks the headers needed. */
export function askForColumns(bytes: Uint8Array, named: Columns, complain: Complain): undefined {
  const sample = sampleOf(bytes);
  const absent = Object.values(named).filter(
    (header): header is string => typeof header === "string" && !(sample && columnOf(sample, header) >= 0),
  );
  const proposal = sample && proposeColumns(sample, named);
  const advice = [
    absent.length > 0 && `\`columns\` asks for ${joined(absent.map(quoted), "and")}.`,
    absent.length === 0 && (proposal ? "Say which holds what." : needs),
    proposal && `Did you mean ${written(proposal)}?`,
    !proposal && sample && hasArmsInColumns(profilesOf(sample)) && armsInColumns,
  ];
  return complainOfHeader(bytes, advice.filter(Boolean).join(" "), complain, {
    proposal,
    unfinished: absent.length === 0 && Object.keys(proposal ?? named).length > 0,
  });
}

/** Keeps what the user said of headers that exist or are misspelt, and guesses the rest. */
function proposeColumns(sample: CsvSample, named: Columns): Columns | undefined {
  const headers = profilesOf(sample).map(({ header }) => header);
  const kept: Columns = Object.fromEntries(
    Object.entries(named).flatMap(([role, header]) => {
      const meant = typeof header === "number" ? header : likeliest(header, headers);
      return meant === undefined ? [] : [[role, meant]];
    }),
  );
  const isTaken = (header: unknown): boolean => Object.values<unknown>(kept).includes(header);
  const guessed = Object.entries(guessColumns(sample) ?? {}).filter(([, header]) => !isTaken(header));
  const hasOutcome = Object.keys(kept).some((role) => role !== "arm" && role !== "trials");
  const added = guessed.filter(([role]) => !hasOutcome || role === "arm" || role === "trials");
  return [kept, { ...Object.fromEntries(added), ...kept }].find(
    (columns) =>
      new Set(Object.values(columns)).size === Object.keys(columns).length &&
      completeColumns(columns, sample.header.cells.map(headerName)),
  );
}

function rateColumn(bytes: Uint8Array, { rate, failureRate }: Columns): [ColumnProfile?, ColumnProfile[]?] {
  const sample = sampleOf(bytes);
  const all = sample && profilesOf(sample);
  const names = [rate ?? failureRate ?? ["rate", "failureRate"]].flat().map(headerName);
  return [all?.find(({ header }) => names.includes(headerName(header))), all];
}

/** Whether the rates are only 0 and 1, as the outcomes of single trials are. */
export function looksLikeLog(bytes: Uint8Array, columns: Columns): boolean {
  const [column, all] = rateColumn(bytes, columns);
  if (column?.kind !== "outcomes") return false;
  // Rare outcomes may all be the same at the top of a log.
  return column.distinct > 1 || (column.cells.length > 100 && !!guessLog(all!, column));
}

export function complainOfLog(bytes: Uint8Array, columns: Columns, complain: Complain): undefined {
  const [column, all] = rateColumn(bytes, columns) as [ColumnProfile, ColumnProfile[]];
  const cause = `${quoted(column.header)} holds only 0 and 1, which are outcomes of single trials, not rates.`;
  const trials = guessTrials(column, all);
  if (trials) return askForTrials(bytes, columns, undefined, complain);
  const arm = columns.arm ?? guessLog(all, column)?.arm;
  const proposal = { arm: arm ?? "…", [columns.rate ? "successes" : "failures"]: column.header };
  if (!arm && hasArmsInColumns(all)) return complain(undefined, `${cause} ${armsInColumns}`);
  const advice = `Sum them by the column that names the arm: ${written(proposal)}.`;
  return complain(undefined, `${cause} ${advice}`, { proposal: arm ? proposal : undefined });
}

/** For rates alone, of which one is perfect. None lost out of 4 and none out of 4,000 are far apart. */
export function askForTrials(
  bytes: Uint8Array,
  named: Columns,
  line: number | undefined,
  complain: Complain,
): undefined {
  const [column, all] = rateColumn(bytes, named);
  const trials = column && guessTrials(column, all!);
  const proposal = trials && { ...named, trials: trials.header };
  const example = proposal ?? { ...named, trials: 100 };
  const message =
    "an arm that never failed would count as perfect. How many trials lie behind the rates? Give `trials` a header, " +
    `or one number for all, as in ${written(example)}. If the rates are exact, write "fit": "empirical".`;
  return complain(line, message, { proposal, unfinished: Object.keys(named).length > 0 });
}
