import type { VNode } from "preact";
import { formatDuration } from "../src/report/numbers";
import type { PanelStatus } from "../src/report/protocol";
import type { Host } from "./host";
import { Button, Select } from "./toolkit";

export function Header({ host, status, hasResult }: { host: Host; status: PanelStatus; hasResult: boolean }): VNode {
  const { file, experiment, experiments, progress, stale, notice } = status;
  const names = experiments.includes(experiment) ? experiments : [...experiments, experiment];
  // One button that changes its job, so that the keyboard's focus stays on it.
  const [action, type] = progress
    ? (["Cancel", "cancel"] as const)
    : hasResult && !stale
      ? (["Rerun", "rerun"] as const)
      : (["Run", "run"] as const);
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
              onChange={(name) => host.send({ type: "choose", experiment: name })}
            />
          </div>
        )}
        <Button primary onClick={() => host.send({ type })}>
          {action}
        </Button>
        {hasResult && !progress && (
          <Button title="Change the seed in the spec, and run" onClick={() => host.send({ type: "rerunWithNewSeed" })}>
            New seed
          </Button>
        )}
        {progress && <span class="timeLeft quiet">{timeLeft(progress)}</span>}
      </div>
      <div class="progress">{progress && <progress aria-label="Progress" value={progress.done} />}</div>
      <div role="alert">
        {notice && <p class="banner">{withCode(notice)}</p>}
        {stale && !progress && <p class="banner">Stale: the experiment has changed since this run.</p>}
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
