import type { Theme } from "../src/report/drawing/theme";
import type { ViewedResult } from "../src/report/view/view";
import type { Host, Shown } from "./host";
import type { Room } from "./surroundings";
import type { Viewing } from "./view";

/** What any chart or table is drawn in. */
export interface Surroundings extends Viewing {
  theme: Theme;
  room: Room;
}

/** What the chart and the table of rows are both drawn from. */
export interface SectionProperties extends Surroundings {
  host: Host;
  shown: Shown;
  /** A new object each time. Its `rows` and `notation` change only with the result, the filter, the quantity, the columns and the digits. */
  viewed: ViewedResult;
}
