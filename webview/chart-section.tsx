import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { describeChart, kindsOfChart, type NamedChart } from "../src/report/charts/catalogue";
import type { ChartDescription } from "../src/report/charts/description";
import { figureTitles } from "../src/report/charts/readings";
import type { ChartFigure, ChartScale } from "../src/spec/experiment";
import { Exports } from "./exports";
import { FigureView } from "./figure-view";
import { usePaced } from "./paced";
import type { SectionProperties } from "./section";
import { Button, Select } from "./toolkit";

const scales: [ChartScale | "fitting", string][] = [
  ["fitting", "Auto axes"],
  ["linear", "Linear"],
  ["log", "Log–log"],
  ["log-x", "Log x"],
  ["log-y", "Log y"],
];

const figures = Object.entries(figureTitles).map(([figure, title]): [ChartFigure, string] => [
  figure as ChartFigure,
  figure === "rate" ? "Rate" : title.replace(" rate", ""),
]);

type Properties = SectionProperties & { charts: NamedChart[]; chart: NamedChart; busy: boolean };

export function ChartSection(properties: Properties): VNode {
  const { host, shown, view, change, charts, chart, busy } = properties;
  const [exporting, setExporting] = useState(false);
  // Drawing charts is the panel's costliest work, and would hold up the table and a click on Cancel.
  const figure = usePaced(useFigure(properties), busy);
  const visible = useMemo(() => without(figure, view.hidden ?? []), [figure, view.hidden]);
  const kind = kindsOfChart[chart.kind];
  const choose = (place: string): void => {
    if (place === "none") return change({ tableOnly: true });
    const next = charts[Number(place)];
    change({ tableOnly: false, chart: next.name, figure: next.figure ? undefined : view.figure, scale: undefined });
  };
  return (
    <section aria-label="Chart">
      <div class="bar">
        <div class="grows">
          <Select
            label="Chart"
            value={view.tableOnly ? "none" : String(charts.findIndex(({ name }) => name === chart.name))}
            options={[
              ...charts.map((each, place): [string, string] => [`${place}`, menuName(each)]),
              ["none", "No chart"],
            ]}
            onChange={choose}
          />
        </div>
        {!view.tableOnly && kind.plotsFigures && (
          <Select
            label="Figure"
            value={chart.figure ?? "rate"}
            options={figures}
            onChange={(figure) => change({ figure })}
          />
        )}
        {!view.tableOnly && (
          <Select
            label="Axes"
            value={chart.scale ?? "fitting"}
            options={scales}
            onChange={(scale) => change({ scale })}
          />
        )}
        <Button expanded={exporting} onClick={() => setExporting(!exporting)}>
          Export
        </Button>
      </div>
      {exporting && <Exports host={host} shown={shown} chart={chart} figure={visible} />}
      {!view.tableOnly && (
        <FigureView {...properties} figure={figure} plots={visible.plots} followsFocus={kind.followsFocus} />
      )}
    </section>
  );
}

/** The chart's description, which fills in as the chart data that it needs arrive. */
function useFigure({ host, chart, rows, focus, styleOf }: Properties): ChartDescription {
  const { needs, followsFocus } = kindsOfChart[chart.kind];
  const [answers, setAnswers] = useState(0);
  useEffect(() => {
    let wanted = true;
    void (async () => {
      for (const { row, kind } of needs?.(rows, focus) ?? []) {
        if (host.chartDataSoFar(row, kind)) continue;
        await host.chartData(row, kind);
        if (!wanted) return;
        setAnswers((count) => count + 1);
      }
    })();
    return () => void (wanted = false);
  }, [needs, rows, focus]);
  return useMemo(
    () => describeChart(chart, rows, { focus, styleOf, chartDataOf: (row, kind) => host.chartDataSoFar(row, kind) }),
    [chart, rows, followsFocus && focus, answers],
  );
}

function without(figure: ChartDescription, labels: string[]): ChartDescription {
  const plots = figure.plots.map((plot) => ({
    ...plot,
    marks: plot.marks.filter(({ label, partOf }) => !labels.includes(label ?? partOf ?? "")),
  }));
  return { ...figure, plots: plots.filter((plot) => plot.marks.length > 0) };
}

function menuName({ name, kind, title }: NamedChart): string {
  return title ?? (name === kind ? kindsOfChart[kind].name : name);
}
