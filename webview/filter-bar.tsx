import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, TextField } from "./toolkit";
import type { Viewing } from "./view";

interface Properties extends Viewing {
  example: string;
  /** What the filter leaves. It is undefined if that is everything. */
  outcome: string | undefined;
  /** The exports. */
  children: ComponentChildren;
}

/** The filter and the exports, which concern the chart and the table alike. */
export function FilterBar({ view, change, example, outcome, children }: Properties): VNode {
  const [exporting, setExporting] = useState(false);
  const setFilter = (filter: string): void => change({ filter, scroll: { top: 0, left: view.scroll?.left ?? 0 } });
  return (
    <section class="filterBar" aria-label="View">
      <div class="bar">
        <div class="grows">
          <TextField label="Filter" placeholder={`Filter: ${example}`} value={view.filter ?? ""} onInput={setFilter} />
        </div>
        <Button expanded={exporting} onClick={() => setExporting(!exporting)}>
          Export
        </Button>
      </div>
      <p class="quiet">
        <span aria-live="polite">{outcome}</span>{" "}
        {outcome !== undefined && (
          <button class="link" onClick={() => setFilter("")}>
            Show all
          </button>
        )}
      </p>
      {exporting && children}
    </section>
  );
}
