// Finds a file's `columns` by asking, one question at a time. The best guess is each question's first answer.
import type { Files } from "../experiment";
import { limits } from "../limits";
import type { Columns, NumberRole } from "./columns";
import { guessColumns } from "./guess";
import { complainOfHeader, type CsvSample, sampleOf } from "./layout";
import {
  armCandidates,
  type ColumnProfile,
  holdsCounts,
  mayBeTrialsOf,
  profilesOf,
  rankFor,
  valuesIn,
} from "./profiles";

export interface ColumnAnswer {
  label: string;
  description?: string;
  /** All that is settled once this is chosen. */
  columns: Columns;
  /** Whether the user is to type one number of `trials` for all lines. */
  asksForTrials?: boolean;
  /** What to ask next, if anything. */
  next?: ColumnTopic;
}

export type ColumnTopic = "outcome" | "trials" | "arm";

export interface ColumnQuestion {
  question: string;
  answers: ColumnAnswer[];
}

type OutcomeRole = Exclude<NumberRole, "trials">;

const meanings: Record<OutcomeRole, string> = {
  successes: "successes",
  failures: "failures",
  rate: "success rates",
  failureRate: "failure rates",
};

/** As text, why nothing can be asked. */
export function columnQuestion(
  file: string,
  files: Files,
  topic: ColumnTopic,
  settled: Columns,
): ColumnQuestion | string {
  let bytes: Uint8Array;
  try {
    bytes = files.read(files.resolve(file), limits.fileBytes.most);
  } catch (error) {
    return (error as Error).message;
  }
  const sample = sampleOf(bytes);
  const asked = sample && bestFirst(sample, topic, settled);
  if (asked?.answers.length) return asked;
  let cause = "";
  const advice = "It needs a column of counts or rates, or for a log, of 0 and 1.";
  complainOfHeader(
    bytes,
    advice,
    (line, message) => void (cause = `${file}${line ? `, line ${line}` : ""}: ${message}`),
  );
  return cause;
}

function bestFirst(sample: CsvSample, topic: ColumnTopic, settled: Columns): ColumnQuestion {
  const all = profilesOf(sample);
  const { question, answers } = { outcome: askOutcome, trials: askTrials, arm: askArm }[topic](all, settled);
  const guess = guessColumns(sample) ?? {};
  const guessedRoles = (columns: Columns): number[] =>
    Object.entries(columns).map(([role, header]) => (guess[role as keyof Columns] === header ? 1 : -0.1));
  const score = ({ columns, asksForTrials }: ColumnAnswer): number =>
    guessedRoles(columns).reduce((sum, points) => sum + points, asksForTrials ? -0.2 : 0);
  return { question, answers: answers.toSorted((a, b) => score(b) - score(a)) };
}

function askOutcome(all: ColumnProfile[]): ColumnQuestion {
  const answers = all.flatMap((column) => {
    const roles: OutcomeRole[] =
      column.kind === "rates" ? ["rate", "failureRate"] : holdsCounts(column) ? ["successes", "failures"] : [];
    return roles.map((role) => ({ column, role }));
  });
  const rank = ({ column, role }: (typeof answers)[number]): number => Math.min(100, rankFor(role, column));
  return {
    question: "Which column holds the outcomes, and what are they?",
    answers: answers
      .sort((a, b) => rank(a) - rank(b))
      .map(({ column, role }) => ({
        label: `${column.header} holds ${meanings[role]}`,
        description: valuesIn(column),
        columns: { [role]: column.header },
        next: "trials",
      })),
  };
}

function askTrials(all: ColumnProfile[], settled: Columns): ColumnQuestion {
  const [[role, header]] = Object.entries(settled);
  const outcome = all.find((column) => column.header === header)!;
  const next = armsFor(all, settled).length > 0 ? "arm" : undefined;
  const holding = (role: NumberRole, column: ColumnProfile): ColumnAnswer => ({
    label: `${column.header} holds ${role}`,
    description: valuesIn(column),
    columns: { ...settled, [role]: column.header },
    next,
  });
  const rank = (column: ColumnProfile): number => Math.min(100, rankFor("trials", column));
  const answers = all
    .filter((column) => mayBeTrialsOf(outcome, column))
    .sort((a, b) => rank(a) - rank(b))
    .map((column) => holding("trials", column));
  if (outcome.kind === "outcomes" && next) {
    answers.push({ label: "Each line is one trial", description: "a log of events", columns: settled, next });
  }
  if (outcome.kind !== "rates") {
    const others = all.filter((column) => column !== outcome && column.kind === "counts");
    answers.push(...others.map((column) => holding(role === "successes" ? "failures" : "successes", column)));
  } else if (!outcome.values.includes(role === "rate" ? 1 : 0)) {
    answers.push({ label: "Not known", description: "take the rates as they are", columns: settled });
  }
  answers.push({ label: "The same number on every line…", columns: settled, asksForTrials: true, next });
  return { question: "How many trials lie behind each line?", answers };
}

function armsFor(all: ColumnProfile[], settled: Columns): ColumnProfile[] {
  const [[, outcome]] = Object.entries(settled);
  const mayBeLog = all.some(({ header, kind }) => header === outcome && kind === "outcomes");
  return armCandidates(all).filter(
    (column) =>
      !Object.values(settled).includes(column.header) &&
      (column.kind === "text" ? column.distinct > 1 || mayBeLog : mayBeLog || rankFor("arm", column) < Infinity),
  );
}

function askArm(all: ColumnProfile[], settled: Columns): ColumnQuestion {
  const answers: ColumnAnswer[] = armsFor(all, settled).map((column) => ({
    label: `${column.header} names the arm`,
    description: valuesIn(column),
    columns: { arm: column.header, ...settled },
  }));
  const isLog = Object.keys(settled).length === 1;
  if (!isLog || answers.length === 0) answers.unshift({ label: "Each line is an arm of its own", columns: settled });
  return { question: "Which lines belong to the same arm?", answers };
}
