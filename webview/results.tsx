import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { allCharts, stylesOf } from "../src/report/charts/catalogue";
import { sectionsOf } from "../src/report/findings";
import { rowName } from "../src/report/rates";
import { filterRows } from "../src/report/tables/query";
import { verdictSentence } from "../src/report/verdict";
import type { ExperimentResult, Row } from "../src/run/rows";
import { ChartSection } from "./chart-section";
import { Findings } from "./findings";
import type { Host, Shown } from "./host";
import { useRoom, useTheme } from "./surroundings";
import { TableSection } from "./table-section";
import type { Viewing } from "./view";

type Properties = Viewing & { host: Host; shown: Shown & { result: ExperimentResult }; running: boolean };

export function Results({ host, shown, running, view, change }: Properties): VNode {
  const { result } = shown;
  const theme = useTheme();
  const room = useRoom();
  const verdict = useMemo(() => verdictSentence(result), [result]);
  const sections = useMemo(() => sectionsOf(result.rows), [result]);
  const styleOf = useMemo(() => stylesOf(result.rows), [result]);
  const charts = useMemo(() => allCharts(result), [result]);

  const chosen = charts.find(({ name }) => name === view.chart) ?? charts[0];
  const chart = useMemo(
    () => ({
      ...chosen,
      figure: view.figure ?? chosen.figure,
      scale: view.scale === "fitting" ? undefined : (view.scale ?? chosen.scale),
    }),
    [chosen, view.figure, view.scale],
  );
  const quantity = chart.figure === "regret" ? "regret" : "rate";
  const rows = useMemo(() => filterRows(result.rows, view.filter ?? "", quantity), [result, view.filter, quantity]);
  const focus = useMemo(
    () => (view.focus === undefined ? undefined : rows.find((row) => rowName(row) === view.focus)),
    [rows, view.focus],
  );

  const reveal = (row: Row): void => host.reveal(row, "strategy");
  const findings = (...topics: string[]): VNode => (
    <Findings sections={sections.filter(({ topic }) => topics.includes(topic))} {...{ view, change, reveal }} />
  );
  const busy = running || !shown.whole;
  const shared = { host, shown, view, change, theme, room, rows, focus, styleOf };
  return (
    <>
      <p class="verdict" role="status" aria-label="Verdict" aria-busy={busy}>
        {shown.whole ? verdict : "Loading rows…"}
      </p>
      {findings("errors", "printed", "data")}
      <ChartSection {...shared} charts={charts} chart={chart} busy={busy} />
      <TableSection {...shared} quantity={quantity} />
      {findings("notes")}
    </>
  );
}
