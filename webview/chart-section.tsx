import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { chartedFigures, figureCalled } from "../src/figures/catalogue";
import { wordingOf } from "../src/figures/figure";
import type { Quantity } from "../src/figures/quantity";
import { chartInView, kindsOfChart, type NamedChart } from "../src/report/charts/catalogue";
import { chartDataNeeded, describeChart } from "../src/report/charts/describe";
import type { ChartDescription } from "../src/report/charts/description";
import { shorten } from "../src/report/escape";
import { distinct } from "../src/report/lists";
import type { ChartFigure, ChartScale } from "../src/spec/presentation";
import { ChartView } from "./chart-view";
import { usePaced } from "./paced";
import type { SectionProperties } from "./section";
import { Select } from "./toolkit";

const scaleNames: Record<ChartScale | "fitting", string> = {
  fitting: "Auto axes",
  linear: "Linear",
  log: "Log–log",
  "log-x": "Log x",
  "log-y": "Log y",
};

const colourScaleNames = { ...scaleNames, fitting: "Auto colours", log: "Logarithmic" };

/** The spec's own figures and expressions come after the usual ones. */
function figureNames(charts: NamedChart[], quantity: Quantity): [ChartFigure, string][] {
  return distinct([...chartedFigures, ...charts.flatMap(({ figure }) => figure ?? [])]).map((key) => {
    const figure = figureCalled(key);
    return [key, figure ? (figure.adjective ?? wordingOf(figure, quantity).title) : shorten(key, 40)];
  });
}

type Properties = SectionProperties & { charts: NamedChart[]; busy: boolean };

export function ChartSection(properties: Properties): VNode {
  const { view, viewed, change, charts, busy } = properties;
  const chart = chartInView(charts, view);
  const kind = kindsOfChart[chart.kind];
  // Drawing charts is the panel's costliest work, and would hold up the table, the next key and a click on Cancel.
  const typing = useJustChanged(view.filter);
  const description = useDescription(usePaced(properties, busy || typing));

  const chooseChart = (place: string): void => {
    if (place === "none") return change({ tableOnly: true });
    const { name, figure, curves } = charts[Number(place)];
    const own = figure || curves ? { figure: undefined, regret: figure === "regret" } : { regret: view.regret };
    change({ tableOnly: false, chart: name, scale: undefined, ...own });
  };
  // Rate and Regret are one figure in two quantities. The others stay in the quantity that is on show.
  const plotsBest = (figure: ChartFigure = "rate"): boolean => figure === "rate" || figure === "regret";
  const chooseFigure = (figure: ChartFigure): void =>
    change(plotsBest(figure) ? { figure: "rate", regret: figure === "regret" } : { figure, regret: view.regret });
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
            onChange={chooseChart}
          />
        </div>
        {!view.tableOnly && kind.plotsFigures && (
          <Select
            label="Figure"
            value={plotsBest(chart.figure) ? (view.regret ? "regret" : "rate") : chart.figure!}
            options={figureNames(charts, viewed.notation.quantity)}
            onChange={chooseFigure}
          />
        )}
        {!view.tableOnly && description.scales.length > 1 && (
          <Select
            label="Axes"
            value={description.scale ?? "fitting"}
            options={(["fitting", ...description.scales] as const).map((scale) => [
              scale,
              (chart.kind === "heatMap" ? colourScaleNames : scaleNames)[scale],
            ])}
            onChange={(scale) => change({ scale })}
          />
        )}
      </div>
      {!view.tableOnly && (
        <ChartView
          {...properties}
          description={description}
          settingAmong={kind.followsFocus ? properties.viewed.rows : undefined}
        />
      )}
    </section>
  );
}

/** Charts wait until the filter has not changed for this many milliseconds. */
const pauseInTyping = 150;

function useJustChanged(text: string | undefined): boolean {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), pauseInTyping);
    return () => clearTimeout(timer);
  }, [text]);
  return text !== settled;
}

const noChart: ChartDescription = { title: "", remarks: [], plots: [], legend: [], scales: [], scale: undefined };

/** The chart's description, which fills in as the chart data that it needs arrive. */
function useDescription({ host, viewed, view, charts }: Properties): ChartDescription {
  const chart = chartInView(charts, view);
  const [answers, setAnswers] = useState(0);
  const focus = kindsOfChart[chart.kind].followsFocus && view.focus;
  const subject = [chart.name, viewed.rows, viewed.notation, focus, view.tableOnly];
  useEffect(() => {
    let wanted = true;
    void (async () => {
      for (const { row, kind } of view.tableOnly ? [] : chartDataNeeded(chart, viewed)) {
        if (host.chartDataSoFar(row, kind)) continue;
        await host.chartData(row, kind);
        if (!wanted) return;
        setAnswers((count) => count + 1);
      }
    })();
    return () => void (wanted = false);
  }, subject);
  return useMemo(
    () => (view.tableOnly ? noChart : describeChart(chart, viewed, (row, kind) => host.chartDataSoFar(row, kind))),
    [...subject, chart.figure, chart.scale, view.hidden, answers],
  );
}

function menuName({ name, kind, title }: NamedChart): string {
  return title ?? (name === kind ? kindsOfChart[kind].name : name);
}
