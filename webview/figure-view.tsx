import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { type ChartDescription, legendOf, type Plot } from "../src/report/charts/description";
import { gridOf } from "../src/report/drawing/grid";
import { bySetting } from "../src/report/rates";
import { PlotCanvas, Swatch } from "./canvases";
import type { SectionProperties } from "./section";

/** The plots aim for a share of the panel's height, so that the table is in sight too. */
const shareOfHeight = { ofOne: 0.34, ofSeveral: 0.4 };
const scrollBar = 12;

type Properties = SectionProperties & {
  figure: ChartDescription;
  /** The figure's, less what is switched off in the legend. */
  plots: Plot[];
  followsFocus: boolean;
};

export function FigureView({ figure, plots, followsFocus, rows, focus, view, change, theme, room }: Properties): VNode {
  const wantedHeight = shareOfHeight[plots.length > 1 ? "ofSeveral" : "ofOne"] * room.height;
  const { columns, width, height } = gridOf(plots, room.width - scrollBar, wantedHeight);
  // An empty chart keeps its place, so that the table does not jump when it fills.
  const minHeight = plots.length === 0 ? `${wantedHeight}px` : undefined;
  const manySettings = useMemo(() => bySetting(rows).length > 1, [rows]);
  const hidden = view.hidden ?? [];
  const toggle = (label: string): void =>
    change({ hidden: hidden.includes(label) ? hidden.filter((other) => other !== label) : [...hidden, label] });
  const aboutFocus = focus ? (
    <button class="link" onClick={() => change({ focus: undefined })}>
      Clear the selection
    </button>
  ) : (
    "Select a line of the table to see its setting."
  );
  return (
    <figure aria-label={figure.title}>
      <div class="plots" style={{ gridTemplateColumns: `repeat(${columns}, ${width}px)`, minHeight }}>
        {room.width > 0 && plots.map((plot) => <PlotCanvas title={figure.title} {...{ plot, theme, width, height }} />)}
      </div>
      <div class="legend" role="group" aria-label="Legend">
        {legendOf(figure).map((mark) => (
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
        {rows.length > 0 && figure.remarks.join(" ")} {followsFocus && manySettings && aboutFocus}
      </figcaption>
    </figure>
  );
}
