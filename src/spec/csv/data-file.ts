// Reads a `data` prior's file. Where the prior does not say what the file means, the problem proposes what it may.
import { joined, quoted } from "../wording";
import { describeArms } from "./arms";
import { type Attempt, attempting, inFull } from "./attempts";
import { completeColumns, type DataQuery, hasTests, hasTrials, headersOf, isLog, writtenKeys } from "./columns";
import { collectComplaints, type Complain, type Remedy, wrongEncoding } from "./complaints";
import { guessArms, guessTrials, guessWeight } from "./guesses";
import { columnOf, complainOfHeader, type CsvLayout, layoutOf, likeliestLayout } from "./layout";
import { inQuotes } from "./notes";
import { isPercentHeader, truthOf } from "./numbers";
import { isMisdecoded, profileOf, profilesOf, valuesIn } from "./profiles";
import { proposalsFor } from "./proposals";

const needs =
  "`columns` must name a `rate` or `failureRate`, two of `successes`, `failures` and `trials`, or a log's `arm` and outcome.";

const armsInColumns =
  "Each column holds only 0 and 1, so each seems to be an arm. Give each trial a line, with its arm in one column " +
  "and its outcome in another, or give each arm a line with its `successes` and `trials`.";

/** A longer file is seldom a frequency table, and looking would cost a second pass through it. */
const mostFrequencyBytes = 1e6;

export function readDataFile(bytes: Uint8Array, query: DataQuery): Attempt {
  const { complaints, complain } = collectComplaints();
  const layout = layoutOf(bytes, (names) => completeColumns(query, names) !== undefined);
  if (!layout) askForColumns(bytes, query, complain);
  // This comes before the rest is read, which for a log would be past the limit on arms.
  else if (hasFlagsForRates(inFull(query, layout)!, layout)) complainOfFlags(bytes, query, layout, complain);
  if (!layout || complaints.length > 0) return { query, complaints };
  const attempt = attempting(bytes, layout, [query])(query);
  if (attempt.complaints.some(({ line }) => line)) complainOfWords(bytes, query, complain);
  attempt.arms?.notes.unshift(...noteOnFrequencies(bytes, inFull(query, layout)!));
  return complaints.length > 0 ? { query, complaints } : attempt;
}

/** Without its `weight`, a frequency table still reads, but as a success or so for each arm. */
function noteOnFrequencies(bytes: Uint8Array, { columns }: DataQuery): string[] {
  const weight = !columns.weight && bytes.length <= mostFrequencyBytes && guessWeight(columns, profilesOf(bytes));
  if (!weight) return [];
  const instead = typeof columns.trials === "string" ? ", in place of “trials”" : "";
  const fix = `If so, these figures are wrong: name it as “weight” in “columns”${instead}.`;
  return [`${inQuotes(weight)} seems to say how often each line's outcome came. ${fix}`];
}

/** The keys of a proposal that the prior lacks, or has otherwise. */
function changesTo(written: DataQuery, { query }: Attempt): Partial<DataQuery> {
  const isNew = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(written[key as keyof DataQuery]);
  return Object.fromEntries(Object.entries(query).filter(isNew));
}

/** What a proposal gives, or why it gives nothing yet. */
export function describeAttempt({ arms, complaints: [first] }: Attempt): string {
  return arms ? describeArms(arms) : `${first.line ? `line ${first.line}: ` : ""}${first.message}`;
}

function propose(bytes: Uint8Array, written: DataQuery): { question: string; remedies: Remedy[] } | undefined {
  const proposals = proposalsFor(bytes, written).filter((each) => Object.keys(changesTo(written, each)).length > 0);
  if (proposals.length === 0) return;
  const remedies = proposals.map((each) => ({
    keys: changesTo(written, each),
    meaning: each.arms ? describeArms(each.arms) : "The likeliest",
  }));
  const ways = remedies.map(({ keys }) => writtenKeys(keys).join(", "));
  const question = proposals[0].arms
    ? `Did you mean ${ways.map((way, index) => `${way} (${remedies[index].meaning})`).join("? Or ")}?`
    : `Did you mean ${ways[0]}? That leaves a problem: ${describeAttempt(proposals[0])}`;
  return { question, remedies };
}

function hasArmsInColumns(bytes: Uint8Array): boolean {
  const all = profilesOf(bytes);
  const others = all.filter(({ kind }) => kind !== "flags");
  return all.length - others.length > 1 && guessArms({ columns: {}, isLog: true }, others).length === 0;
}

/** Complains of a file that lacks the headers needed, and proposes `columns`. */
function askForColumns(bytes: Uint8Array, written: DataQuery, complain: Complain): void {
  if (profilesOf(bytes).some(isMisdecoded)) return complain(undefined, wrongEncoding);
  const layout = likeliestLayout(bytes);
  const absence = (key: string, query: DataQuery): string[] => {
    const absent = headersOf(query).filter((header) => !layout || columnOf(layout, header) < 0);
    return absent.length > 0 ? [`${quoted(key)} asks for ${joined(absent.map(quoted), "and")}.`] : [];
  };
  const { columns, where } = written;
  const absences = [...absence("columns", { columns }), ...absence("where", { columns: {}, where })];
  const isWide = hasArmsInColumns(bytes);
  const proposal = isWide ? undefined : propose(bytes, written);
  const lacksArm = hasTests(written.columns) && !written.columns.arm;
  const lack = lacksArm
    ? "A test counts the lines of an arm, so `columns` needs `arm` too."
    : proposal
      ? "Say which holds what."
      : needs;
  const advice = [...(absences.length > 0 ? absences : [lack]), isWide ? armsInColumns : proposal?.question];
  complainOfHeader(bytes, advice.filter(Boolean).join(" "), complain, {
    remedies: proposal?.remedies,
    unfinished: absences.length === 0 && (!!proposal || Object.keys(written.columns).length > 0),
  });
}

/** Whether the rates are only 0 and 1, as the outcomes of single trials are. */
function hasFlagsForRates({ columns, where }: DataQuery, layout: CsvLayout): boolean {
  if (hasTrials(columns) || where) return false;
  const index = columnOf(layout, columns.rate ?? columns.failureRate!);
  const cells = layout.topLines
    .map((line) => line[index])
    .filter((cell) => cell && (/\d/.test(cell) || truthOf(cell) !== undefined));
  const truths = new Set(cells.map(truthOf));
  // Rare outcomes may all be the same at the top of a log.
  return (
    !isPercentHeader(layout.header.cells[index]) &&
    !truths.has(undefined) &&
    (truths.size > 1 || (cells.length > 100 && !!columns.arm))
  );
}

function complainOfFlags(bytes: Uint8Array, written: DataQuery, layout: CsvLayout, complain: Complain): void {
  const { columns } = inFull(written, layout)!;
  const header = columns.rate ?? columns.failureRate!;
  const cause = `${quoted(header)} holds only 0 and 1, which are outcomes of single trials, not rates.`;
  if (hasArmsInColumns(bytes)) return complain(undefined, `${cause} ${armsInColumns}`);
  const proposal = propose(bytes, { ...written, columns });
  const example = writtenKeys({ columns: { arm: "…", [columns.rate ? "successes" : "failures"]: header } });
  const advice = proposal?.question ?? `Sum them by the column that names the arm: ${example}.`;
  complain(undefined, `${cause} ${advice}`, { remedies: proposal?.remedies });
}

/** Complains once of a column of outcomes that holds words or codes, in which every line would have a problem. */
function complainOfWords(bytes: Uint8Array, written: DataQuery, complain: Complain): void {
  const { columns } = written;
  const column = isLog(columns) && profileOf(profilesOf(bytes), columns.successes ?? columns.failures);
  if (!column || !["text", "codes", "counts"].includes(column.kind)) return;
  const proposal = propose(bytes, written);
  if (!proposal && column.kind === "counts") return;
  const example = writtenKeys({ successes: { [column.header]: column.distinct[0] ?? "" } });
  const advice = proposal?.question ?? `Say with a test which are successes, as in ${example}.`;
  const cause = `${quoted(column.header)} holds ${valuesIn(column)}, and not just 0 and 1, or yes and no.`;
  complain(undefined, `${cause} ${advice}`, { remedies: proposal?.remedies });
}

/** Asks for the trials behind rates of which one is perfect. None lost out of 4 and none out of 4,000 are far apart. */
export function askForTrials(bytes: Uint8Array, written: DataQuery, line: number, complain: Complain): undefined {
  const all = profilesOf(bytes);
  const { rate, failureRate } = written.columns;
  const column = profileOf(all, rate ?? failureRate ?? "rate") ?? profileOf(all, "failureRate");
  const trials = column && guessTrials(column, all);
  const keys = { columns: { ...written.columns, trials: trials ?? 100 } };
  const message =
    "an arm that never failed would count as perfect. How many trials lie behind the rates? Give `trials` a header, " +
    `or one number for all, as in ${writtenKeys(keys)}. If the rates are exact, write "fit": "empirical".`;
  const remedies = trials ? [{ keys, meaning: "Name the trials" }] : [];
  return complain(line, message, { remedies, unfinished: Object.keys(written.columns).length > 0 });
}
