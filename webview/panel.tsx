import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { mainCommand, type PanelStatus, type PanelTab } from "../src/report/protocol";
import { Arms } from "./arms";
import { Header } from "./header";
import type { Host, Shown } from "./host";
import { ChartBeat } from "./paced";
import { Results } from "./results";
import type { View, Viewing } from "./view";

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
  useLayoutEffect(() => host.saveView(status, view), [view, status.file.uri, status.experiment, status.tab]);
  const change = (changes: View): void => setView((before) => ({ ...before, ...changes }));
  const offer = status.arms;
  const changeArms = (changes: View): void =>
    setView((before) => ({ ...before, arms: { ...before.arms, ...changes } }));
  return (
    <>
      {offer && <Tabs host={host} chosen={status.tab} />}
      {offer && status.tab === "arms" ? (
        <Arms host={host} offer={offer} view={view.arms ?? {}} change={changeArms} />
      ) : (
        <Strategies {...{ host, shown, status, view, change }} />
      )}
    </>
  );
}

const tabs: [tab: PanelTab, title: string, help: string][] = [
  ["arms", "Arms", "Which of the file's arms is best, and how to split the next batch"],
  ["strategies", "Strategies", "The results of the experiment's run"],
];

function Tabs({ host, chosen }: { host: Host; chosen: PanelTab }): VNode {
  return (
    <nav class="tabs" aria-label="Views">
      {tabs.map(([tab, title, help]) => (
        <button title={help} aria-current={tab === chosen} onClick={() => host.chooseTab(tab)}>
          {title}
        </button>
      ))}
    </nav>
  );
}

function Strategies(properties: Viewing & { host: Host; shown: Shown; status: PanelStatus }): VNode | null {
  const { host, shown, status, view, change } = properties;
  const { result } = shown;
  const running = status.standing !== null && mainCommand(status.standing) === "cancel";
  if (result) return <Results shown={{ ...shown, result }} {...{ host, running, view, change }} />;
  return running || status.notice ? null : <p class="quiet">Run this experiment to see its results here.</p>;
}
