// Scrolling through more lines than could be drawn.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Surroundings } from "./section";

/** The heights of a table's lines in pixels, by the lines of text in them. */
export const lineHeights = { single: 22, double: 36 };
/** A table of this many lines never scrolls: if it is too wide, it goes on underneath. */
export const shortTable = 10;
const fewestLines = shortTable + 3;
/** About what the filter and the caption take above a table. */
const controlsHeight = 120;
/** Lines are drawn in blocks, with one to spare at each end, so that most scrolling draws nothing. */
const block = 5;

interface Scroller {
  ref: RefObject<HTMLDivElement | null>;
  onScroll(): void;
  onScrollEnd(): void;
}

/** The lines to draw, how many fit at once, and the attributes for the element that scrolls. */
export function useLinesInSight(
  count: number,
  lineHeight: number,
  { whole, view, change, room }: Surroundings & { whole: boolean },
): { lines: number[]; fitting: number; scroller: Scroller } {
  const ref = useRef<HTMLDivElement>(null);
  const [firstBlock, setFirstBlock] = useState(0);
  const [fitting, setFitting] = useState(fewestLines);

  // It ends where the window does, so that its scroll bar is in sight. One that starts lower down may fill the window.
  useLayoutEffect(() => {
    const top = ref.current!.offsetTop < room.height ? ref.current!.offsetTop : controlsHeight;
    const height = Math.max(fewestLines * lineHeight, room.height - top - lineHeights.single);
    ref.current!.style.maxHeight = `${height}px`;
    setFitting(Math.ceil(height / lineHeight));
  });
  useLayoutEffect(() => {
    if (whole && view.scroll) ref.current!.scrollTo(view.scroll);
  }, [whole, room.width > 0, view.sort, view.filter]);

  const first = Math.max(0, Math.min(firstBlock * block, count - fitting) - block);
  return {
    lines: Array.from({ length: Math.min(count - first, fitting + 2 * block) }, (_, offset) => first + offset),
    fitting,
    scroller: {
      ref,
      onScroll: () => setFirstBlock(Math.floor(ref.current!.scrollTop / (block * lineHeight))),
      onScrollEnd() {
        if (whole) change({ scroll: { top: ref.current!.scrollTop, left: ref.current!.scrollLeft } });
      },
    },
  };
}
