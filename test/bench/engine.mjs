// The parts of the engine that the benchmark times on its own thread. It is bundled, as the worker is.
export { Random } from "../../src/engine/random/generator";
export { Replicates } from "../../src/engine/simulation/replicates";
export { summarise } from "../../src/engine/simulation/summary";
export { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
export { worldOf } from "../../src/engine/game/world";
export { jobOf } from "../../src/library/question";
export { exactRate, lowerBound } from "../../src";
export { strategies } from "../../src/engine/strategies/catalogue";
export { replicateWork } from "../../src/engine/rows/work";
