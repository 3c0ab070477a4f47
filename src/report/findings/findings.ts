// What there is to say about rows besides their figures.
import { group } from "d3-array";
import type { ExperimentResult, PrintedCheck, Row } from "../../run/rows";
import { counted, grouped } from "../../text/numbers";
import { distinct, groupsOf, inWords } from "../lists";
import { rowName, seriesIn } from "../rates";
import { whatWasRead } from "./data";
import { printedFindings } from "./printed";

export interface Finding {
  /** Plain text. */
  text: string;
  /** The first row that it is about. */
  row?: Row;
  /** The printed figure that it is about. */
  check?: PrintedCheck;
}

export interface FindingList {
  topic: "errors" | "printed" | "data" | "notes";
  title: string;
  findings: Finding[];
}

const maxFindings = 200;

/** The lists of findings on a result, without those that have nothing to say. */
export function findingsOf({ rows, measure }: Pick<ExperimentResult, "rows" | "measure">): FindingList[] {
  const failed = rows.filter((row) => row.error).length;
  const errors = remarksOn(rows, (row) => (row.error ? [row.error] : []));
  const read = whatWasRead(rows, measure);
  const notes = notesOn(rows);
  // A note on a whole prior is about its data, such as the lines that were left out.
  const fromData = new Set(read.map(({ row }) => row.prior));
  const onData = ({ ofPriors, row }: Remark): boolean => ofPriors && fromData.has(row.prior);
  const printed = printedFindings(rows);

  const lists: (FindingList | false)[] = [
    failed > 0 && { topic: "errors", title: `${counted(failed, "row")} failed`, findings: errors },
    printed !== undefined && { topic: "printed", ...printed },
    read.length > 0 && { topic: "data", title: "Data", findings: [...read, ...notes.filter(onData)] },
    !notes.every(onData) && { topic: "notes", title: "Notes", findings: notes.filter((note) => !onData(note)) },
  ];
  return lists.filter((list) => list !== false).map(cutShort);
}

function cutShort(list: FindingList): FindingList {
  const extra = list.findings.length - maxFindings;
  if (extra <= 0) return list;
  const more = { text: `And ${grouped(extra)} more, which the JSON export lists.` };
  return { ...list, findings: [...list.findings.slice(0, maxFindings), more] };
}

interface Remark extends Finding {
  row: Row;
  /** Whether it is on every row of each prior that has it. */
  ofPriors: boolean;
}

/** The notes on some rows. Those that concern a whole prior come first. */
export function notesOn(rows: Row[]): Remark[] {
  return remarksOn(rows, (row) => row.notes).sort((one, other) => Number(other.ofPriors) - Number(one.ofPriors));
}

/** Each remark once, after the rows that it is about. */
function remarksOn(rows: Row[], textsOf: (row: Row) => string[]): Remark[] {
  const all = rows.flatMap((row) => textsOf(row).map((text) => ({ text, row })));
  const [bySeries, byPrior] = [group(rows, (row) => row.series), group(rows, (row) => row.prior)];
  const countIn = (groups: Map<string, Row[]>, names: string[]): number =>
    names.reduce((count, name) => count + groups.get(name)!.length, 0);
  return groupsOf(all, ({ text }) => text).map((same) => {
    const some = same.map(({ row }) => row);
    const [series, priors] = [seriesIn(some), distinct(some.map((row) => row.prior))];
    const ofPriors = countIn(byPrior, priors) === some.length;
    const whose = (): string => {
      if (some.length === rows.length) return "";
      if (some.length === 1) return `${rowName(some[0])}: `;
      if (ofPriors) return `${inWords(priors)}: `;
      return `${inWords(series)}${countIn(bySeries, series) === some.length ? "" : ` (${counted(some.length, "row")})`}: `;
    };
    return { text: whose() + same[0].text, row: some[0], ofPriors };
  });
}
