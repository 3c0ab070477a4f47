import type { Section } from "../src/report/findings";
import type { Layout } from "../src/report/tables/table";
import type { ChartFigure, ChartScale } from "../src/spec/experiment";

/** What the user has chosen. It outlives hiding and restarts. Whatever is unset follows the spec or fits the rows. */
export interface View {
  chart?: string;
  figure?: ChartFigure;
  scale?: ChartScale | "fitting";
  tableOnly?: boolean;
  /** Labels switched off in the legend. */
  hidden?: string[];
  layout?: Layout;
  filter?: string;
  sort?: { column: string; descending: boolean };
  /** The `rowName` of the row last picked in the table. */
  focus?: string;
  scroll?: { top: number; left: number };
  open?: Partial<Record<Section["topic"], boolean>>;
}

export interface Viewing {
  view: View;
  change(changes: View): void;
}
