import type { VNode } from "preact";
import { formatDuration } from "../src/report/numbers";
import { mainCommand, type PanelStatus } from "../src/report/protocol";
import type { Host } from "./host";
import { Button, Select } from "./toolkit";

const titles = { run: "Run", rerun: "Rerun", cancel: "Cancel" };

export function Header({ host, status, hasResult }: { host: Host; status: PanelStatus; hasResult: boolean }): VNode {
  const { file, experiment, experiments, standing, progress, notice } = status;
  const names = experiments.includes(experiment) ? experiments : [...experiments, experiment];
  // One button that changes its job, so that the keyboard's focus stays on it.
  const command = standing && mainCommand(standing);
  const running = command === "cancel";
  // The report on arms follows the spec and its file, however old the run is.
  const run = status.tab === "arms" && status.arms && !notice ? undefined : standing;
  return (
    <header>
      <div class="bar">
        <h1 class={names.length > 1 ? "unseen" : "grows"} title={`${experiment}, in ${file.name}`}>
          {experiment}
        </h1>
        {names.length > 1 && (
          <div class="grows">
            <Select
              label="Experiment"
              value={experiment}
              options={names.map((name) => [name, name])}
              onChange={(name) => host.choose(name)}
            />
          </div>
        )}
        {command && (
          <Button primary onClick={() => host.command(command)}>
            {titles[command]}
          </Button>
        )}
        {hasResult && !running && (
          <Button title="Change the seed in the spec, and run" onClick={() => host.command("rerunWithNewSeed")}>
            New seed
          </Button>
        )}
        {running && <span class="timeLeft quiet">{progress ? timeLeft(progress) : "Waiting…"}</span>}
      </div>
      <div class="progress">{progress && <progress aria-label="Progress" value={progress.done} />}</div>
      <div role="alert">
        {notice && <p class="banner">{withCode(notice)}</p>}
        {run?.stale && <p class="banner">Stale: the experiment has changed since this run.</p>}
        {run?.outdated && !running && (
          <p class="banner">An earlier version computed this, and this one gives other figures. Run renews them.</p>
        )}
      </div>
    </header>
  );
}

/** A problem quotes the spec between backticks. */
function withCode(message: string): (string | VNode)[] {
  return message.split(/\B`(.+?)`(?=[\s.,:;?)]|$)/).map((part, place) => (place % 2 ? <code>{part}</code> : part));
}

function timeLeft({ done, secondsLeft }: NonNullable<PanelStatus["progress"]>): string {
  return secondsLeft !== null && secondsLeft >= 2
    ? `${formatDuration(secondsLeft)} left`
    : `${Math.floor(100 * done)}%`;
}
