// A table that draws only the lines in sight. It is one stop for Tab, and the arrow keys move within it.
import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { columnGroups, sameColumn } from "../src/report/tables/columns";
import { type CellPlace, pinning, TitleCell } from "./cells";
import { type CellPosition, movedByKey, titles } from "./grid-cursor";
import { lineHeights, useLinesInSight } from "./lines-in-sight";
import type { PlacedHead } from "./placed-columns";
import type { Surroundings } from "./section";

interface Properties<Each extends PlacedHead> extends Surroundings {
  /** All of the table's, or those of one part of it. */
  columns: Each[];
  lineCount: number;
  lineHeight?: number;
  /** Whether all the lines have arrived. */
  whole: boolean;
  label: string;
  cellAt(line: number, place: CellPlace<Each>): VNode;
  /** The title over a group of columns. */
  groupCell?(series: string | undefined, span: number): VNode;
  isSelected?(line: number): boolean;
  pick?(line: number, column: Each): void;
  /** The cell that the user last asked to see. It is a new object each time that they ask. */
  sought?: CellPosition;
}

export function Grid<Each extends PlacedHead>(properties: Properties<Each>): VNode {
  const { columns, lineCount, lineHeight = lineHeights.single, label, sought, view, change } = properties;
  const inSight = useLinesInSight(lineCount, lineHeight, properties);
  const activeId = useId();
  const pinned = columns.filter((column) => column.pinnedAt !== undefined);
  const pinnedWidth = pinned.reduce((sum, { width }) => sum + width, 0);
  const [cursor, setCursor] = useState({ line: titles, column: 0, byKey: false });
  const active = { line: Math.min(cursor.line, lineCount - 1), column: Math.min(cursor.column, columns.length - 1) };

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
    if (!sought || sought === answered.current) return;
    setCursor({ ...sought, byKey: true });
    inSight.scroller.ref.current!.focus();
  }, [sought]);

  const sortBy = ({ key, series, isParameter }: Each): void => {
    const column = { key, series, isParameter };
    const again = view.sort !== undefined && sameColumn(view.sort, column);
    const sort = again && view.sort!.descending ? undefined : { ...column, descending: again };
    change({ sort, scroll: { top: 0, left: view.scroll?.left ?? 0 } });
  };
  const activate = (line: number, column: number): void =>
    line === titles ? sortBy(columns[column]) : properties.pick?.(line, columns[column]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const last = { line: lineCount - 1, column: columns.length - 1 };
    const next = movedByKey(active, event, last, inSight.fitting - 3);
    if (next) setCursor({ ...next, byKey: true });
    else if (event.key === "Enter" || event.key === " ") activate(active.line, active.column);
    else return;
    event.preventDefault();
  };

  const groups = columnGroups(columns);
  const startsGroup = new Set(groups.slice(1).map(([first]) => first));
  const headLines = groups.length > 1 || columns.some(({ stacked }) => stacked) ? 2 : 1;
  const place = (line: number, index: number): CellPlace<Each> => ({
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
      aria-rowcount={headLines + lineCount}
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
              {groups.slice(1).map(({ length, 0: { series } }) => properties.groupCell?.(series, length))}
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
                aria-selected={properties.isSelected?.(line)}
              >
                {columns.map((_, index) => properties.cellAt(line, place(line, index)))}
              </tr>,
            ]),
            gapBefore(lineCount, drawn.at(-1)),
          ]}
        </tbody>
      </table>
    </div>
  );
}
