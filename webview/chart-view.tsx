import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { ChartDescription } from "../src/report/charts/description";
import { gridOf } from "../src/report/drawing/grid";
import { bySetting } from "../src/report/rates";
import type { Row } from "../src/run/rows";
import { ColourLegend, PlotCanvas, Swatch } from "./canvases";
import type { Surroundings } from "./section";

/** The plots aim for a share of the panel's height, so that the table is in sight too. */
const shareOfHeight = { ofOne: 0.34, ofSeveral: 0.4 };

interface Properties extends Surroundings {
  description: Pick<ChartDescription, "title" | "plots" | "legend" | "remarks">;
  /** The rows on show, if the chart is of the setting in focus. */
  settingAmong?: Row[];
}

export function ChartView({ description, settingAmong, view, change, theme, room }: Properties): VNode {
  const { title, plots, legend, remarks } = description;
  const wantedHeight = shareOfHeight[plots.length > 1 ? "ofSeveral" : "ofOne"] * room.height;
  const grid = useMemo(
    () => gridOf(plots, room.width, theme.fontSize, wantedHeight),
    [plots, room.width, theme, wantedHeight],
  );
  const { columns, width, height, shared } = grid;
  // An empty chart keeps its place, so that the table does not jump when it fills.
  const minHeight = plots.length === 0 ? `${wantedHeight}px` : undefined;
  const manySettings = useMemo(() => bySetting(settingAmong ?? []).length > 1, [settingAmong]);
  const hidden = view.hidden ?? [];
  const toggle = (label: string): void =>
    change({ hidden: hidden.includes(label) ? hidden.filter((other) => other !== label) : [...hidden, label] });
  const aboutFocus = view.focus ? (
    <button class="link" onClick={() => change({ focus: undefined })}>
      Clear the selection
    </button>
  ) : (
    "Select a line of the table to see its setting."
  );
  return (
    <figure aria-label={title}>
      {shared && <p class="sharedTitle">{shared}</p>}
      <div class="plots" style={{ gridTemplateColumns: `repeat(${columns}, ${width}px)`, minHeight }}>
        {room.width > 0 &&
          grid.plots.map((plot, index) => (
            <PlotCanvas label={`${title}: ${plots[index].title}`} {...{ plot, theme, width, height }} />
          ))}
      </div>
      <div class="legend" role="group" aria-label="Legend">
        {plots[0]?.colour && room.width > 0 && <ColourLegend scale={plots[0].colour} theme={theme} room={room.width} />}
        {legend.map((mark) => (
          <button
            key={mark.label}
            title="Show or hide"
            aria-pressed={!hidden.includes(mark.label!)}
            onClick={() => toggle(mark.label!)}
          >
            <Swatch mark={mark} theme={theme} />
            <span>{mark.label}</span>
          </button>
        ))}
      </div>
      <figcaption class="quiet">
        {remarks.join(" ")} {manySettings && aboutFocus}
      </figcaption>
    </figure>
  );
}
