import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { describeChart, kindsOfChart, type NamedChart } from "../src/report/charts/catalogue";
import { type Figure, legendOf } from "../src/report/charts/description";
import { figureTitles } from "../src/report/charts/readings";
import { gridOf } from "../src/report/drawing/grid";
import { bySetting } from "../src/report/rates";
import type { ChartFigure, ChartScale } from "../src/spec/experiment";
import { PlotCanvas, Swatch } from "./canvases";
import { Exports } from "./exports";
import type { SectionProperties } from "./section";
import { Button, Select } from "./toolkit";

const scales: [ChartScale | "fitting", string][] = [
  ["fitting", "Auto axes"],
  ["linear", "Linear"],
  ["log", "Log–log"],
  ["log-x", "Log x"],
  ["log-y", "Log y"],
];

/** The plots aim for this share of the panel's height, so that the table is in sight too. */
const shareOfHeight = 0.34;
const scrollBar = 12;

type Properties = SectionProperties & { charts: NamedChart[]; chart: NamedChart };

export function ChartSection(properties: Properties): VNode {
  const { host, shown, view, change, theme, room, rows, focus, charts, chart } = properties;
  const [exporting, setExporting] = useState(false);
  const figure = useFigure(properties);
  const hidden = view.hidden ?? [];
  const visible = useMemo(() => without(figure, hidden), [figure, view.hidden]);
  const kind = kindsOfChart[chart.kind];
  const manySettings = useMemo(() => bySetting(rows).length > 1, [rows]);
  const grid = gridOf(visible.plots, room.width - scrollBar, shareOfHeight * room.height);
  return (
    <section aria-label="Chart">
      <div class="bar">
        <div class="grows">
          <Select
            label="Chart"
            value={chart.name}
            options={charts.map((each) => [each.name, menuName(each)])}
            onChange={(name) => change({ chart: name, figure: undefined, scale: undefined, hidden: undefined })}
          />
        </div>
        {kind.plotsFigures && (
          <Select
            label="Figure"
            value={chart.figure ?? "rate"}
            options={Object.entries(figureTitles).map(([key, title]) => [key as ChartFigure, shortTitle(title)])}
            onChange={(figure) => change({ figure })}
          />
        )}
        <Select
          label="Axes"
          value={chart.scale ?? "fitting"}
          options={scales}
          onChange={(scale) => change({ scale: scale === "fitting" ? undefined : scale })}
        />
        <Button expanded={exporting} onClick={() => setExporting(!exporting)}>
          Export
        </Button>
      </div>
      {exporting && <Exports host={host} shown={shown} chart={chart} figure={visible} />}
      <figure aria-label={figure.title}>
        <div class="plots" style={{ gridTemplateColumns: `repeat(${grid.columns}, ${grid.width}px)` }}>
          {room.width > 0 &&
            visible.plots.map((plot) => (
              <PlotCanvas title={figure.title} plot={plot} theme={theme} width={grid.width} height={grid.height} />
            ))}
        </div>
        <div class="legend" role="group" aria-label="Legend">
          {legendOf(figure).map((mark) => {
            const label = mark.label!;
            const off = hidden.includes(label);
            const toggled = off ? hidden.filter((other) => other !== label) : [...hidden, label];
            return (
              <button
                key={label}
                aria-pressed={!off}
                title={`${off ? "Show" : "Hide"} ${label}`}
                onClick={() => change({ hidden: toggled })}
              >
                <Swatch mark={mark} theme={theme} />
                <span>{label}</span>
              </button>
            );
          })}
        </div>
        <figcaption class="quiet">
          {figure.remarks.join(" ")}{" "}
          {kind.followsFocus &&
            manySettings &&
            (focus ? (
              <button class="link" onClick={() => change({ focus: undefined })}>
                Clear the pick
              </button>
            ) : (
              "Pick a line of the table to see its setting."
            ))}
        </figcaption>
      </figure>
    </section>
  );
}

/** The chart's description, which fills in as the insights that it needs arrive. */
function useFigure({ host, chart, rows, focus, styleOf }: Properties): Figure {
  const [answers, setAnswers] = useState(0);
  useEffect(() => {
    let wanted = true;
    void (async () => {
      for (const { row, kind } of kindsOfChart[chart.kind].needs?.(rows, focus) ?? []) {
        if (host.insightSoFar(row, kind)) continue;
        await host.insight(row, kind);
        if (!wanted) return;
        setAnswers((count) => count + 1);
      }
    })();
    return () => void (wanted = false);
  }, [chart, rows, focus]);
  return useMemo(
    () => describeChart(chart, rows, { focus, styleOf, insightOf: (row, kind) => host.insightSoFar(row, kind) }),
    [chart, rows, kindsOfChart[chart.kind].followsFocus && focus, answers],
  );
}

function without(figure: Figure, labels: string[]): Figure {
  const plots = figure.plots.map((plot) => ({
    ...plot,
    marks: plot.marks.filter(({ label, partOf }) => !labels.includes(label ?? partOf ?? "")),
  }));
  return { ...figure, plots: plots.filter((plot) => plot.marks.length > 0) };
}

function menuName({ name, kind, title }: NamedChart): string {
  return title ?? (name === kind ? kindsOfChart[kind].name : name);
}

function shortTitle(title: string): string {
  return title === figureTitles.rate ? "Rate" : title.replace(" rate", "");
}
