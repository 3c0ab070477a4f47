export { createPlayer, restorePlayer } from "./create";
export type {
  OutcomeCounts,
  NamedPlayer,
  NamedPlayerOptions,
  PlayerPrior,
  PlayerStrategy,
  SavedPlayer,
  ArmStanding,
  Trial,
} from "./api";
