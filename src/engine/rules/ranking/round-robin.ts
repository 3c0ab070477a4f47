import { takeTurns } from "../../game/ledger/ledger";
import { report } from "../citations";
import type { RankingRule } from "./rule";

export const roundRobin: RankingRule<object> = {
  type: "round-robin",
  help: "Take a fresh arm at every trial, or cycle over a finite pool. It learns nothing, so it is the one to beat.",
  citation: report,
  keys: {},
  memory: { turn: { whole: true } },
  work: () => 100,
  splitsBatches: true,
  chooser:
    () =>
    ({ awaited, memory }) => {
      memory.turn ??= 0;
      return {
        choose(unused, allows) {
          if (unused > 0) return awaited.length;
          for (let passed = 0; passed < awaited.length; passed++) {
            const arm = memory.turn++ % awaited.length;
            if (!allows || allows(arm)) return arm;
          }
          return -1;
        },
        split: (count, unused) =>
          unused > 0 ? undefined : takeTurns([...awaited.keys()], awaited.length, count, memory),
        update() {},
      };
    },
};
