export { createPlayer, restorePlayer } from "./create";
export type {
  ArmRecord,
  NamedPlayer,
  NamedPlayerOptions,
  PlayerPrior,
  PlayerStrategy,
  SavedPlayer,
  Standing,
  Trial,
} from "./api";
