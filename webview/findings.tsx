import type { VNode } from "preact";
import type { Finding, FindingList } from "../src/report/findings/findings";
import type { Host } from "./host";
import type { Viewing } from "./view";

type Properties = Viewing & { host: Host; lists: FindingList[]; showInTable(finding: Finding): void };

export function Findings({ host, lists, view, change, showInTable }: Properties): VNode {
  const item = (finding: Finding, topic: FindingList["topic"]): VNode => {
    const { text, row } = finding;
    if (row && topic === "printed") {
      return (
        <button class="finding" title="Show in the table" onClick={() => showInTable(finding)}>
          {text}
        </button>
      );
    }
    return (
      <>
        {text}{" "}
        {row && topic === "errors" && (
          <button class="link" onClick={() => host.reveal(row, "strategy", true)}>
            Go to source
          </button>
        )}
      </>
    );
  };
  return (
    <>
      {lists.map(({ topic, title, findings }) => {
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
            {/* It may scroll, so the keyboard has to reach it. */}
            <ul tabIndex={0} aria-label={title}>
              {findings.map((finding) => (
                <li>{item(finding, topic)}</li>
              ))}
            </ul>
          </details>
        );
      })}
    </>
  );
}
