import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { allCharts, chartInView } from "../src/report/charts/catalogue";
import { type Finding, type FindingList, findingsOf } from "../src/report/findings/findings";
import { rowName } from "../src/report/rates";
import { columnsToMark } from "../src/report/tables/choices";
import { applyView, isFiltered, rowCount } from "../src/report/view/view";
import type { ExperimentResult } from "../src/run/rows";
import { ChartSection } from "./chart-section";
import { RowExports } from "./exports";
import { FilterBar } from "./filter-bar";
import { Findings } from "./findings";
import type { Host, Shown } from "./host";
import { useRoom, useTheme } from "./surroundings";
import { TableSection } from "./table-section";
import { VerdictBar } from "./verdict-bar";
import type { Viewing } from "./view";

type Properties = Viewing & { host: Host; shown: Shown & { result: ExperimentResult }; running: boolean };

export function Results({ host, shown, running, view: chosen, change }: Properties): VNode {
  const { result } = shown;
  const theme = useTheme();
  const room = useRoom();
  const lists = useMemo(() => findingsOf(result), [result]);
  const charts = useMemo(() => allCharts(result), [result]);

  // Whoever edits the spec's table wants to see it, and not what they chose before.
  const specTable = JSON.stringify(result.table);
  useLayoutEffect(() => {
    if (chosen.specTable !== specTable)
      change({ specTable, columns: undefined, digits: undefined, layout: undefined, csv: undefined });
  }, [specTable]);

  // The table follows a chart of regret that the spec asks for.
  const view = { ...chosen, regret: chosen.regret ?? chartInView(charts, chosen).figure === "regret" };
  const viewed = {
    ...useMemo(() => applyView(result, view), [result, view.filter, view.regret, view.columns, view.digits]),
    view,
  };

  const [sought, setSought] = useState<Finding>();
  const showInTable = (finding: Finding): void => {
    const { row, check } = finding as Required<Finding>;
    const filter = viewed.rows.includes(row) ? view.filter : "";
    change({ focus: rowName(row), filter, ...columnsToMark(viewed, { row, check }) });
    setSought({ ...finding });
  };
  const findings = (...topics: FindingList["topic"][]): VNode => (
    <Findings lists={lists.filter(({ topic }) => topics.includes(topic))} {...{ host, view, change, showInTable }} />
  );
  const busy = running || !shown.whole;
  const left = viewed.rows.length > 0 ? `${rowCount(viewed)}.` : "No row matches the filter.";
  const outcome = shown.whole ? viewed.filterProblems.join(" ") || left : "";
  const shared = { host, shown, viewed, view, change, theme, room };
  return (
    <>
      <VerdictBar {...shared} busy={busy} />
      {findings("errors", "printed", "data")}
      <FilterBar {...shared} example="m-run n>=500" outcome={isFiltered(viewed) ? outcome : undefined}>
        <RowExports {...shared} chartName={chartInView(charts, view).name} />
      </FilterBar>
      <ChartSection {...shared} charts={charts} busy={busy} />
      <TableSection {...shared} sought={sought} />
      {findings("notes")}
    </>
  );
}
