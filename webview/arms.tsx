// The Arms view: which measured arm is best, and how to split the next batch. It needs no run.
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { batchAdvice, batchIn } from "../src/report/arms/batch";
import { armsChart } from "../src/report/arms/chart";
import { exportArms } from "../src/report/arms/export";
import { armCount, hidesArms, viewArms, type ViewedArms } from "../src/report/arms/view";
import { armsCaption, batchSentence, leaderSentence } from "../src/report/arms/wording";
import { legendOf } from "../src/report/charts/description";
import type { ArmsOffer } from "../src/report/protocol";
import type { ArmsReport } from "../src/run/arms";
import { grouped } from "../src/text/numbers";
import { PlainCell } from "./cells";
import { ChartView } from "./chart-view";
import { Exports } from "./exports";
import { FilterBar } from "./filter-bar";
import { Grid } from "./grid";
import type { Host } from "./host";
import { placeColumns } from "./placed-columns";
import type { Surroundings } from "./section";
import { useRoom, useTheme } from "./surroundings";
import { TextField } from "./toolkit";
import type { Viewing } from "./view";

/** A new size of batch is asked for once it has not changed for this many milliseconds. */
const typingPause = 250;
const armsInChart = 12;

export function Arms({ host, offer, view, change }: Viewing & { host: Host; offer: ArmsOffer }): VNode {
  const typed = view.batch ?? (offer.batch === undefined ? "" : grouped(offer.batch));
  const batch = batchIn(typed);
  // Whoever edits the spec's batch wants to see it, and not what they typed here before.
  useEffect(() => {
    if (view.specBatch !== offer.batch) change({ specBatch: offer.batch, batch: undefined });
  }, [offer.batch]);

  const wanted = `${offer.key} ${batch}`;
  const [answer, setAnswer] = useState<{ to: string; report: ArmsReport | string }>();
  useEffect(() => {
    let isWanted = true;
    const ask = async (): Promise<void> => {
      const report = await host.arms(batch);
      if (isWanted) setAnswer({ to: wanted, report });
    };
    const timer = setTimeout(ask, answer ? typingPause : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [wanted]);

  if (!answer) return <p class="quiet">Weighing the arms…</p>;
  const { report } = answer;
  if (typeof report === "string") return <p class="banner">{report}</p>;
  const busy = answer.to !== wanted;
  const advice = typed.trim() === "" ? "Type the size of your next batch to see how to split it." : batchAdvice;
  return (
    <div class="arms" aria-busy={busy}>
      <p class="verdict" role="status" aria-label="Leader">
        {leaderSentence(report)}
      </p>
      {report.notes.map((note) => (
        <p class="quiet note">{note}</p>
      ))}
      <section class="nextBatch" aria-label="Next batch">
        <div class="bar">
          <span aria-hidden>Next batch</span>
          <TextField
            label="Trials in the next batch"
            placeholder="Trials"
            value={typed}
            onInput={(batch) => change({ batch })}
          />
        </div>
        <p class={batch === undefined ? "quiet" : undefined} role="status" aria-label="Split">
          {batch === undefined ? advice : batch === report.batch ? batchSentence(report) : "Splitting the batch…"}
        </p>
      </section>
      <ArmsInView {...{ host, report, view, change }} />
    </div>
  );
}

function ArmsInView({ host, report, view, change }: Viewing & { host: Host; report: ArmsReport }): VNode {
  const surroundings = { view, change, theme: useTheme(), room: useRoom() };
  const viewed = useMemo(() => viewArms(report, view), [report, view.filter, view.sort]);
  const filtered = hidesArms(viewed) ? armCount(viewed) : undefined;
  const outcome = viewed.arms.length > 0 ? `${filtered}.` : "No arm matches the filter.";
  const description = useMemo(() => {
    const chart = armsChart(viewed, armsInChart);
    const plots = chart.plots.map((plot) => ({
      ...plot,
      marks: plot.marks.filter(({ label }) => !view.hidden?.includes(label!)),
    }));
    return { ...chart, plots, legend: legendOf(chart.plots) };
  }, [viewed, view.hidden]);
  return (
    <>
      <FilterBar
        {...{ view, change }}
        example="sale trials>=100"
        outcome={filtered && (viewed.filterProblems.join(" ") || outcome)}
      >
        <Exports
          {...{ host, filtered }}
          things="arms"
          name={`${report.name} arms`}
          chartName="chart"
          text={async (format, keepsFilter) =>
            exportArms(report, format, { view: keepsFilter ? view : { ...view, filter: undefined } })
          }
        />
      </FilterBar>
      {viewed.arms.length > 0 && (
        <>
          <section aria-label="Chart">
            <ChartView {...surroundings} description={description} />
          </section>
          <ArmsTable {...surroundings} viewed={viewed} />
        </>
      )}
    </>
  );
}

function ArmsTable({ viewed, ...surroundings }: Surroundings & { viewed: ViewedArms }): VNode {
  const { theme, room } = surroundings;
  const { report, arms } = viewed;
  const columns = useMemo(
    () =>
      placeColumns({ columns: viewed.columns, lines: arms }, (arm, column) => [column.text(arm)], theme, room.width),
    [viewed, theme, room.width],
  );
  return (
    <section aria-label="Table">
      <p class="caption quiet">{armsCaption(report)}</p>
      <Grid
        {...surroundings}
        whole
        label="Arms"
        columns={columns}
        lineCount={arms.length}
        cellAt={(line, place) => <PlainCell {...place} text={place.column.text(arms[line])} theme={theme} />}
      />
    </section>
  );
}
