// What a reader has chosen to see of the arms. The table, the chart and every export are made from this one value.
import type { ArmAssessment } from "../../engine/arms/assessment";
import type { ArmsReport } from "../../run/arms";
import { counted, grouped } from "../../text/numbers";
import { measured, type Sheet, type WrittenCell } from "../tables/sheet";
import { folded } from "../view/comparisons";
import { filterBy, squeezed } from "../view/filter";
import { sortedBy } from "../view/sort";
import type { ResultView } from "../view/view";
import { type ArmColumn, armColumns } from "./columns";

export type ArmsView = Pick<ResultView, "filter" | "sort">;

export interface ViewedArms {
  /** The whole report, whatever the filter. */
  report: ArmsReport;
  view: ArmsView;
  columns: ArmColumn[];
  /** The arms that pass the filter, in the order of the sort. */
  arms: ArmAssessment[];
  /** What the filter could not make out. Plain text. */
  filterProblems: string[];
}

export function viewArms(report: ArmsReport, view: ArmsView = {}): ViewedArms {
  const columns = armColumns(report);
  const { rows, problems } = filterBy(report.arms, view.filter ?? "", () => ({
    names: report.arms.map(({ arm }) => arm),
    titles: columns.map(({ title }) => title),
    meaningsOf: (key) => columns.filter((column) => [column.key, column.title].map(folded).includes(folded(key))),
    unknownKey: (key) => `The filter has no key "${key}". It knows ${columns.map((each) => each.key).join(", ")}.`,
    nameTest: (pattern) => (each) => pattern.test(each.arm),
    wordTest(word) {
      const wanted = squeezed(word);
      return (each) => squeezed(each.arm).includes(wanted);
    },
  }));
  const sorted = columns.find(({ key }) => key === view.sort?.key);
  const arms = sorted ? sortedBy(rows, sorted.value, view.sort!.descending) : rows;
  return { report, view, columns, arms, filterProblems: problems };
}

export const hidesArms = ({ report, arms }: ViewedArms): boolean => arms.length < report.arms.length;

/** "4 of 8 arms", or "8 arms". */
export function armCount(viewed: ViewedArms): string {
  return `${hidesArms(viewed) ? `${grouped(viewed.arms.length)} of ` : ""}${counted(viewed.report.arms.length, "arm")}`;
}

/** What an export says of its filter. It is empty if no arm is left out. */
export function armsFilterNotice(viewed: ViewedArms): string {
  return hidesArms(viewed) ? `Filtered by "${viewed.view.filter!.trim()}": ${armCount(viewed)}.` : "";
}

export const armCell = (arm: ArmAssessment, column: ArmColumn): WrittenCell => ({
  text: column.text(arm),
  leads: false,
  disputes: [],
});

export function armsSheet({ columns, arms }: Pick<ViewedArms, "columns" | "arms">): Sheet {
  return columns.map((column) => {
    const cells = arms.map((arm) => armCell(arm, column));
    return { ...measured(column, cells), cells };
  });
}
