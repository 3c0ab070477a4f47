import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { mainCommand, type PanelStatus } from "../src/report/protocol";
import { Header } from "./header";
import type { Host, Shown } from "./host";
import { ChartBeat } from "./paced";
import { Results } from "./results";
import type { View } from "./view";

export function Panel({ host, shown }: { host: Host; shown: Shown }): VNode | null {
  const { status, result } = shown;
  if (!status) return null;
  return (
    <main>
      <Header host={host} status={status} hasResult={result !== undefined} />
      <ChartBeat.Provider value={shown.chartBeat}>
        <Experiment key={status.id} host={host} shown={shown} status={status} />
      </ChartBeat.Provider>
    </main>
  );
}

/** Holds the view, which each experiment has of its own. */
function Experiment({ host, shown, status }: { host: Host; shown: Shown; status: PanelStatus }): VNode | null {
  const [view, setView] = useState(() => host.savedView(status) ?? {});
  useLayoutEffect(() => host.saveView(status, view), [view, status.file.uri, status.experiment]);
  const change = (changes: View): void => setView((before) => ({ ...before, ...changes }));
  const { result } = shown;
  const running = status.standing !== null && mainCommand(status.standing) === "cancel";
  if (result) return <Results shown={{ ...shown, result }} {...{ host, running, view, change }} />;
  return running || status.notice ? null : <p class="quiet">Run this experiment to see its results here.</p>;
}
