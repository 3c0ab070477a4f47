import type { Subject } from "../src/report/charts/description";
import type { Theme } from "../src/report/drawing/theme";
import type { ExperimentResult, Row } from "../src/run/rows";
import type { Host, Shown } from "./host";
import type { Room } from "./surroundings";
import type { Viewing } from "./view";

/** What the chart and the table are both drawn from. */
export interface SectionProperties extends Viewing {
  host: Host;
  shown: Shown & { result: ExperimentResult };
  /** Those that pass the filter. */
  rows: Row[];
  focus: Row | undefined;
  styleOf: Subject["styleOf"];
  theme: Theme;
  room: Room;
}
