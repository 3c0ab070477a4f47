// A table that draws only the lines in sight. It is one stop for Tab, and the arrow keys move within it.
import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ChartInput } from "../src/report/charts/description";
import type { Finding } from "../src/report/findings/findings";
import { type Column, columnGroups, sameColumn } from "../src/report/tables/columns";
import { cellAt, type Table } from "../src/report/tables/table";
import type { Row } from "../src/run/rows";
import { BodyCell, type CellPlace, pinning, SeriesCell, TitleCell } from "./cells";
import { cellOf, movedByKey, titles } from "./grid-cursor";
import { lineHeights, useLinesInSight } from "./lines-in-sight";
import type { PlacedColumn } from "./placed-columns";
import type { SectionProperties } from "./section";

type Properties = SectionProperties & {
  table: Table;
  /** All of the table's, or those of one part of it. */
  columns: PlacedColumn[];
  label: string;
  focus: Row | undefined;
  /** The finding whose cell the user last asked to see. */
  sought: Finding | undefined;
  styleOf: ChartInput["styleOf"];
  sortBy(column: Column): void;
  pick(row: Row, column: Column): void;
};

export function Grid(properties: Properties): VNode {
  const { table, columns, label, sought, sortBy, pick, shown, view, theme, focus, styleOf } = properties;
  const { lines } = table;
  const lineHeight = lineHeights[columns[0].secondLine ? "double" : "single"];
  const inSight = useLinesInSight(lines.length, lineHeight, properties);
  const activeId = useId();
  const pinned = columns.filter((column) => column.pinnedAt !== undefined);
  const pinnedWidth = pinned.reduce((sum, { width }) => sum + width, 0);
  const [cursor, setCursor] = useState({ line: titles, column: 0, byKey: false });
  const active = { line: Math.min(cursor.line, lines.length - 1), column: Math.min(cursor.column, columns.length - 1) };

  useLayoutEffect(() => {
    if (!cursor.byKey) return;
    // The titles and the pinned columns stay put, and must not cover the active cell.
    const scroller = inSight.scroller.ref.current!;
    scroller.style.scrollPadding = `${scroller.querySelector("thead")!.offsetHeight}px 0 0 ${pinnedWidth}px`;
    document.getElementById(activeId)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [cursor]);

  // A table that appears later, as when the filter is changed, must not take the focus.
  const answered = useRef(sought);
  useLayoutEffect(() => {
    const cell = sought && sought !== answered.current && cellOf(sought, table, columns);
    if (!cell) return;
    setCursor({ ...cell, byKey: true });
    inSight.scroller.ref.current!.focus();
  }, [sought]);

  const activate = (line: number, column: number): void =>
    line === titles ? sortBy(columns[column]) : pick(cellAt(table, lines[line], columns[column]).row, columns[column]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const last = { line: lines.length - 1, column: columns.length - 1 };
    const next = movedByKey(active, event, last, inSight.fitting - 3);
    if (next) setCursor({ ...next, byKey: true });
    else if (event.key === "Enter" || event.key === " ") activate(active.line, active.column);
    else return;
    event.preventDefault();
  };

  const groups = columnGroups(columns);
  const startsGroup = new Set(groups.slice(1).map(([first]) => first));
  const headLines = groups.length > 1 || columns.some(({ stacked }) => stacked) ? 2 : 1;
  const place = (line: number, index: number): CellPlace => ({
    column: columns[index],
    id: line === active.line && index === active.column ? activeId : undefined,
    startsGroup: startsGroup.has(columns[index]),
    lastPinned: index === pinned.length - 1,
    onClick: () => {
      setCursor({ line, column: index, byKey: false });
      activate(line, index);
    },
  });

  // The active line is always drawn, for the screen reader and to be scrolled to.
  const drawn = [...new Set([...inSight.lines, active.line])]
    .filter((line) => line !== titles)
    .sort((one, other) => one - other);
  const gapBefore = (line: number, previous = titles): VNode | false =>
    line > previous + 1 && (
      <tr key={`before ${line}`} aria-hidden style={{ height: `${(line - previous - 1) * lineHeight}px` }} />
    );

  return (
    <div
      class="scroller"
      {...inSight.scroller}
      style={{ "--pinned": `${pinnedWidth}px`, "--line-height": `${lineHeight}px` }}
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-readonly
      aria-rowcount={headLines + lines.length}
      aria-activedescendant={activeId}
      onKeyDown={onKeyDown}
    >
      <table role="none">
        <thead role="rowgroup">
          {headLines > 1 && (
            <tr role="row" aria-rowindex={1}>
              {pinned.length > 0 && (
                <td role="none" class="lastPinned" colSpan={pinned.length} {...pinning(pinned[0])} />
              )}
              {groups[0].length > pinned.length && <td role="none" colSpan={groups[0].length - pinned.length} />}
              {groups.slice(1).map(({ length, 0: { series } }) => (
                <SeriesCell series={series} span={length} styleOf={styleOf} theme={theme} />
              ))}
            </tr>
          )}
          <tr role="row" aria-rowindex={headLines}>
            {columns.map((column, index) => (
              <TitleCell
                {...place(titles, index)}
                sort={view.sort && sameColumn(view.sort, column) ? view.sort : undefined}
              />
            ))}
          </tr>
        </thead>
        <tbody role="rowgroup">
          {[
            ...drawn.flatMap((line, index) => [
              gapBefore(line, drawn[index - 1]),
              <tr
                key={line}
                role="row"
                class={line % 2 ? "odd" : undefined}
                aria-rowindex={headLines + line + 1}
                aria-selected={focus !== undefined && lines[line].includes(focus)}
              >
                {columns.map((column, index) => (
                  <BodyCell
                    {...place(line, index)}
                    cell={cellAt(table, lines[line], column)}
                    previous={shown.previous}
                    theme={theme}
                  />
                ))}
              </tr>,
            ]),
            gapBefore(lines.length, drawn.at(-1)),
          ]}
        </tbody>
      </table>
    </div>
  );
}
