import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isFiltered, rowCount } from "../src/report/view/view";
import { Exports } from "./exports";
import type { SectionProperties } from "./section";
import { Button, TextField } from "./toolkit";

/** The filter and the exports, which concern the chart and the table alike. */
export function FilterBar(properties: SectionProperties & { chartName: string }): VNode {
  const { shown, viewed, view, change } = properties;
  const [exporting, setExporting] = useState(false);
  const setFilter = (filter: string): void => change({ filter, scroll: { top: 0, left: view.scroll?.left ?? 0 } });
  const outcome = viewed.rows.length > 0 ? `${rowCount(viewed)}.` : "No row matches the filter.";
  return (
    <section class="filterBar" aria-label="View">
      <div class="bar">
        <div class="grows">
          <TextField label="Filter" placeholder="Filter: m-run n>=500" value={view.filter ?? ""} onInput={setFilter} />
        </div>
        <Button expanded={exporting} onClick={() => setExporting(!exporting)}>
          Export
        </Button>
      </div>
      <p class="quiet">
        <span aria-live="polite">
          {shown.whole && isFiltered(viewed) && (viewed.filterProblems.join(" ") || outcome)}
        </span>{" "}
        {isFiltered(viewed) && (
          <button class="link" onClick={() => setFilter("")}>
            Show all
          </button>
        )}
      </p>
      {exporting && <Exports {...properties} />}
    </section>
  );
}
