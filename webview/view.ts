import type { FindingList } from "../src/report/findings/findings";
import type { ResultView } from "../src/report/view/view";

/** What the user has chosen, with what matters only on a screen. It outlives hiding and restarts. */
export interface View extends ResultView {
  tableOnly?: boolean;
  /** The spec's `table`, as JSON, over which the reader's columns, digits and layout were chosen. */
  specTable?: string;
  scroll?: { top: number; left: number };
  open?: Partial<Record<FindingList["topic"], boolean>>;
}

export interface Viewing {
  view: View;
  change(changes: View): void;
}
