export { createPlayer, restorePlayer } from "./create";
export type {
  ArmChange,
  CapacityOption,
  PlayerListeners,
  StartOptions,
  OutcomeCounts,
  NamedPlayer,
  NamedPlayerOptions,
  PlayerPrior,
  PlayerStrategy,
  SavedPlayer,
  ArmStanding,
  Trial,
} from "./api";
