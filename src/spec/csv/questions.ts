// Finds what a file means by asking: first the proposals, and for anything else, a menu with a line for each key.
import { sort } from "d3-array";
import type { Files } from "../experiment";
import { limits } from "../limits";
import { type Attempt, attempting, inFull } from "./attempts";
import { type Columns, isCountRole, type Role } from "./columns";
import { collectComplaints, describeComplaint, wrongEncoding } from "./complaints";
import { describeAttempt } from "./data-file";
import {
  describeQuery,
  describeSource,
  type Draft,
  type DraftKey,
  keyNames,
  sourceOf,
  testOf,
  valueOf,
  withSource,
} from "./draft";
import { guessArms } from "./guesses";
import { complainOfHeader, likeliestLayout } from "./layout";
import { type CellTest, describePart, type LineTest, partOf, withPart } from "./line-tests";
import { type ColumnProfile, holdsNumbersFor, isMisdecoded, profileOf, profilesOf, valuesIn } from "./profiles";
import { readableWays, withRemedies } from "./proposals";
import { rankFor } from "./vocabulary";

/** Where the questions have got to. */
export interface Step {
  ask: "proposals" | "menu" | "column" | "testedColumn" | "test" | "nothing";
  draft: Draft;
  /** The key that is being set, and the header that is being tested for it. */
  key?: DraftKey;
  header?: string;
  /** What the user has to type first, and then what was typed. */
  typing?: "trials" | "value" | "below" | "atLeast";
  typed?: string;
}

export interface ColumnAnswer {
  label: string;
  /** Some of the column's values, or the key's present value. */
  description?: string;
  /** What the file gives with this answer. */
  detail?: string;
  next: Step;
}

export interface ColumnQuestion {
  question: string;
  answers: ColumnAnswer[];
}

const columnJobs: Partial<Record<Role, string>> = { arm: "names the arm", weight: "says how many times a line counts" };
const mostValues = 30;
/** The answers of one question are read in turn until they have taken so many bytes, so that a huge log stays usable. */
const mostBytesRead = 5e8;

/** Where nothing can be asked, this returns a text that says why. */
export function columnQuestion(file: string, files: Files, step: Step): ColumnQuestion | string {
  let bytes: Uint8Array;
  try {
    bytes = files.read(files.resolve(file), limits.fileBytes.most);
  } catch (error) {
    return (error as Error).message;
  }
  const all = profilesOf(bytes);
  if (all.some(isMisdecoded)) return describeComplaint(file, { message: wrongEncoding });
  if (all.length === 0) {
    const { complaints, complain } = collectComplaints();
    complainOfHeader(bytes, "It needs a line of headers, and below it a line for each arm or each trial.", complain);
    return describeComplaint(file, complaints[0]);
  }
  const proposals = step.ask === "proposals" ? readableWays(bytes) : [];
  if (proposals.length > 0) return askAmong(proposals);
  if (step.ask === "testedColumn") return askForTestedColumn(step, all);
  if (step.ask === "column") return withTotals(askForColumn(step, all), bytes);
  if (step.ask === "test") return withTotals(askForTest(step, all), bytes);
  return askWhatToSet(step.typed === undefined ? step.draft : withTyped(step, step.typed), bytes);
}

function askAmong(proposals: Attempt[]): ColumnQuestion {
  const own: ColumnAnswer = {
    label: "Something else…",
    detail: "Choose the columns yourself, test their values, or leave lines out",
    next: { ask: "menu", draft: proposals[0].query },
  };
  return { question: "What does the file hold?", answers: [...proposals.map((each) => ending(each)), own] };
}

/** The answer that settles on an attempt, unless its rates need their trials first. */
function ending(attempt: Attempt, label = describeQuery(attempt.query)): ColumnAnswer {
  const draft: Draft = attempt.query;
  const next: Step =
    attempt.arms?.perfectLine && !draft.fit ? { ask: "column", key: "trials", draft } : { ask: "nothing", draft };
  return { label, detail: describeAttempt(attempt), next };
}

function askWhatToSet(draft: Draft, bytes: Uint8Array): ColumnQuestion {
  const keys = (Object.keys(keyNames) as DraftKey[]).map((key): ColumnAnswer => {
    const source = sourceOf(draft, key);
    return {
      label: `${keyNames[key]}…`,
      description: source === undefined ? undefined : describeSource(source),
      next: { ask: key === "where" ? "testedColumn" : "column", draft, key },
    };
  });
  const layout = likeliestLayout(bytes)!;
  if (!inFull(draft, layout)) {
    return {
      question: "Choose a rate, two of successes, failures and trials, or an arm and its outcomes",
      answers: keys,
    };
  }
  const attempt = attempting(bytes, layout, [draft]);
  const first = attempt(draft);
  const endings = first.arms
    ? [ending(first, "Done")]
    : [...withRemedies(first, attempt).map((each) => ending(each)), ending(first, "Write the spec with its problem")];
  return { question: "Change what you like, and then finish", answers: [...endings, ...keys] };
}

function askForColumn({ draft, key }: Step, all: ColumnProfile[]): ColumnQuestion {
  const role = key as Role;
  const likelyArms =
    role === "arm" ? guessArms({ ...draft, columns: { ...draft.columns, arm: undefined }, isLog: true }, all) : [];
  const fits = (column: ColumnProfile): boolean =>
    role === "arm" ? likelyArms.includes(column.header) : holdsNumbersFor(role, column);
  const setting = (source: Columns[Role]): Step => ({ ask: "menu", draft: withSource(draft, role, source) });
  const columns = sort(all, ({ header }) =>
    likelyArms.includes(header) ? likelyArms.indexOf(header) : Math.min(100, rankFor(role, header)),
  );
  const answerFor = (column: ColumnProfile): ColumnAnswer => ({
    label: column.header,
    description: valuesIn(column),
    next: setting(column.header),
  });
  const isRate = !!(draft.columns.rate ?? draft.columns.failureRate);
  const answers: (ColumnAnswer | false)[] = [
    ...columns.filter(fits).map(answerFor),
    role === "trials" && {
      label: "The same number on every line…",
      next: { ask: "menu", draft, key, typing: "trials" },
    },
    isCountRole(role) && { label: "The lines that pass a test…", next: { ask: "testedColumn", draft, key } },
    role === "trials" && isRate
      ? {
          label: "Not known: take the rates as exact",
          next: { ask: "menu", draft: { ...setting(undefined).draft, fit: "empirical" } },
        }
      : { label: role === "arm" ? "None: each line is an arm" : "None", next: setting(undefined) },
    ...columns.filter((column) => !fits(column)).map(answerFor),
  ];
  const question = `Which column ${columnJobs[role] ?? `holds the ${keyNames[role].toLowerCase()}`}?`;
  return { question, answers: answers.filter((answer) => answer !== false) };
}

function askForTestedColumn({ draft, key }: Step, all: ColumnProfile[]): ColumnQuestion {
  const answers = all.map((column): ColumnAnswer => ({
    label: column.header,
    description: valuesIn(column),
    next: { ask: "test", draft, key, header: column.header },
  }));
  const test = testOf(draft, key!);
  if (!test) return { question: "Which column is to be tested?", answers };
  const removal: ColumnAnswer = {
    label: "Remove the test",
    next: { ask: "menu", draft: withSource(draft, key!, undefined) },
  };
  return { question: `Which column is to be tested, besides ${describeSource(test)}?`, answers: [...answers, removal] };
}

function askForTest(step: Step, all: ColumnProfile[]): ColumnQuestion {
  const { draft, key, header } = step as Required<Step>;
  const test = testOf(draft, key);
  const values = profileOf(all, header)!.distinct.slice(0, mostValues).map(valueOf);
  const having = (test: LineTest): ColumnAnswer => ({
    label: `is ${describePart(test[header])}`,
    next: { ask: "menu", draft: withSource(draft, key, test) },
  });
  const adding = (part: CellTest): ColumnAnswer => having(withPart(test, header, part));
  const typing = (label: string, typing: Step["typing"]): ColumnAnswer => ({
    label,
    next: { ...step, ask: "menu", typing },
  });
  const bounds = [typing("is below…", "below"), typing("is at least…", "atLeast")];
  const hasNumbers = values.some((value) => typeof value === "number");
  const present = test && partOf(test, header);
  const answers = [
    ...(hasNumbers ? bounds : []),
    ...values.map(adding),
    typing("is another value…", "value"),
    ...[...values, ""].map((value) => adding({ not: value })),
    adding(""),
    ...(hasNumbers ? [] : bounds),
    ...(present === undefined ? [] : [having({ ...test, [header]: { not: present } })]),
  ];
  return { question: `A line passes if its ${header}…`, answers };
}

/** Says beside each answer that leaves nothing to ask what the file then gives. */
function withTotals({ question, answers }: ColumnQuestion, bytes: Uint8Array): ColumnQuestion {
  const layout = likeliestLayout(bytes)!;
  const whole = answers
    .filter(({ next }) => next.ask === "menu" && !next.typing && inFull(next.draft, layout))
    .slice(0, Math.ceil(mostBytesRead / bytes.length));
  if (whole.length === 0) return { question, answers };
  const drafts = whole.map(({ next }) => next.draft);
  const attempt = attempting(bytes, layout, drafts);
  const withDetail = (answer: ColumnAnswer): ColumnAnswer =>
    whole.includes(answer) ? { ...answer, detail: describeAttempt(attempt(answer.next.draft)) } : answer;
  return { question, answers: answers.map(withDetail) };
}

function withTyped({ draft, key, header, typing }: Step, typed: string): Draft {
  if (typing === "trials") return withSource(draft, "trials", Number(typed));
  const part = typing === "value" ? valueOf(typed.trim()) : { [typing!]: Number(typed) };
  return withSource(draft, key!, withPart(testOf(draft, key!), header!, part));
}
