import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { PanelStatus } from "../src/report/protocol";
import { Header } from "./header";
import type { Host, Shown } from "./host";
import { Results } from "./results";
import type { View } from "./view";

export function Panel({ host, shown }: { host: Host; shown: Shown }): VNode | null {
  const { status, result } = shown;
  if (!status) return null;
  return (
    <main>
      <Header host={host} status={status} hasResult={result !== undefined} />
      <Experiment key={`${status.file.uri} ${status.experiment}`} host={host} shown={shown} status={status} />
    </main>
  );
}

/** Holds the view, which starts afresh for each experiment. */
function Experiment({ host, shown, status }: { host: Host; shown: Shown; status: PanelStatus }): VNode | null {
  const [view, setView] = useState(() => host.savedView(status) ?? {});
  useLayoutEffect(() => host.saveView(status, view), [view]);
  const change = (changes: View): void => setView((before) => ({ ...before, ...changes }));
  const { result } = shown;
  const running = status.progress !== null;
  if (result) return <Results shown={{ ...shown, result }} {...{ host, running, view, change }} />;
  return running || status.notice ? null : <p class="quiet">Run this experiment to see its results here.</p>;
}
