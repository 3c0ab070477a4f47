import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { PanelStatus } from "../src/report/protocol";
import { Header } from "./header";
import type { Host, Shown } from "./host";
import { Results } from "./results";
import type { View } from "./view";

export function Panel({ host, shown }: { host: Host; shown: Shown }): VNode | null {
  const { status } = shown;
  if (!status) return null;
  return <Experiment key={`${status.file.uri} ${status.experiment}`} host={host} shown={shown} status={status} />;
}

function Experiment({ host, shown, status }: { host: Host; shown: Shown; status: PanelStatus }): VNode {
  const [view, setView] = useState(() => host.savedView(status) ?? {});
  useLayoutEffect(() => host.saveView(status, view), [view]);
  const change = (changes: View): void => setView((before) => ({ ...before, ...changes }));
  const { result } = shown;
  return (
    <main>
      <Header host={host} status={status} hasResult={result !== undefined} />
      {result ? (
        <Results
          host={host}
          shown={{ ...shown, result }}
          running={status.progress !== null}
          view={view}
          change={change}
        />
      ) : (
        !status.progress && !status.notice && <p class="quiet">Run this experiment to see its results here.</p>
      )}
    </main>
  );
}
