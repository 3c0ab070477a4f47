import type { FindingList } from "../src/report/findings/findings";
import type { ResultView } from "../src/report/view/view";

/** What the user has chosen, with what matters only on a screen. It outlives hiding and restarts. */
export interface View extends ResultView {
  tableOnly?: boolean;
  /** The spec's `table`, as JSON, over which the reader's columns, digits and layout were chosen. */
  specTable?: string;
  scroll?: { top: number; left: number };
  /** The Arms view has a filter, a sort and a scroll of its own. */
  arms?: View;
  /** There, the size of the next batch as it was typed, and the spec's `batch` over which it was. */
  batch?: string;
  specBatch?: number;
  open?: Partial<Record<FindingList["topic"], boolean>>;
}

export interface Viewing {
  view: View;
  change(changes: View): void;
}
