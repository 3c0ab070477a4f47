import type { VNode } from "preact";
import type { Section } from "../src/report/findings";
import type { Row } from "../src/run/rows";
import type { Viewing } from "./view";

type Properties = Viewing & { sections: Section[]; reveal(row: Row): void };

export function Findings({ sections, view, change, reveal }: Properties): VNode {
  return (
    <>
      {sections.map(({ topic, title, findings }) => {
        if (findings.length === 0) return <p class={`findings ${topic}`}>{title}.</p>;
        // A long list of printed figures would push the chart and the table out of sight.
        const open = view.open?.[topic] ?? topic !== "printed";
        return (
          <details
            key={topic}
            class={`findings ${topic}`}
            open={open}
            onToggle={({ currentTarget }) => change({ open: { ...view.open, [topic]: currentTarget.open } })}
          >
            <summary>{title}</summary>
            <ul>
              {findings.map(({ text, row }) => (
                <li>
                  {text}{" "}
                  {row && topic === "errors" && (
                    <button class="link" onClick={() => reveal(row)}>
                      Go to source
                    </button>
                  )}
                </li>
              ))}
            </ul>
          </details>
        );
      })}
    </>
  );
}
