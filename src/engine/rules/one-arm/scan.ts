import type { Player } from "../../game/player";

/** What ends a scan. Without any, it goes on to the horizon. */
export interface ScanLimits {
  /** An arm's run reaches this. */
  run?: number;
  /** This many arms have failed. */
  arms?: number;
  /** A failure comes at this trial or later. */
  trials?: number;
}

/** Plays fresh arms, each until it fails. At a limit, it keeps the arm with the longest run, the earliest on a tie. */
export function scanPlayer({ run: target = Infinity, arms = Infinity, trials = Infinity }: ScanLimits): Player {
  let inPlay = 0;
  let run = 0;
  let time = 0;
  let best = 0;
  let longest = 0;
  let keptFailures = 0;
  let isKept = false;
  return {
    choose: () => inPlay,
    keptFailures: () => keptFailures,
    shortcut: {
      patience: () => (isKept ? Infinity : 0),
      observeMany: (_, pulls, successes) => void (keptFailures += pulls - successes),
    },
    observe(arm, success) {
      if (isKept) return void (keptFailures += Number(!success));
      time++;
      if (success) return void (isKept = ++run >= target);
      if (run > longest) [best, longest] = [arm, run];
      isKept = arm + 1 >= arms || time >= trials;
      inPlay = isKept ? best : arm + 1;
      run = 0;
    },
  };
}
