// The figures that rows hold in their `details`.
import { failures, type FigureDefinition, number, rate } from "./figure";
import { errorBarOfCount } from "./mean-error";
import type { FigureSource } from "./quantity";

/** A detail is a plain number, unless it is `heldAs` something else. */
type Detail = Omit<FigureDefinition, "key" | "unit" | "read"> & { heldAs?: typeof rate };

const ofData = (title: string, help: string): Detail => ({ title, help, scope: "prior" });
const components = [1, 2, 3] as const;
const ofComponents = components.flatMap((place) => [
  [`fittedWeight${place}`, ofData(`Fitted weight ${place}`, `The share of arms in beta ${place} of the mixture`)],
  [`fittedA${place}`, ofData(`Fitted a ${place}`, `The a of beta ${place} of the mixture`)],
  [`fittedB${place}`, ofData(`Fitted b ${place}`, `The b of beta ${place} of the mixture`)],
]);

/** What only some rows have, in their `details`. A `published` file may name any of them. */
const details = {
  c_n: { title: "c_n", help: "The number of arms that minimises Berry's bound", scope: "setting", tables: "all" },
  m_n: { title: "m_n", help: "The number of arms from which N is worked out", scope: "row", tables: "all" },
  asymptoticBerryBound: {
    title: "Asymptotic Berry's bound",
    help: "The closed form of Berry's bound",
    heldAs: rate,
    scope: "setting",
  },
  asymptoticC_n: { title: "Asymptotic c_n", help: "The closed form of c_n", scope: "setting" },
  meanM: { title: "Mean m", help: "The mean over replicates of the m that was learnt", scope: "row", tables: "all" },
  afterLearning: {
    title: "After learning",
    help: "Simulated, leaving out the trials spent on learning",
    heldAs: rate,
    scope: "row",
    tables: "all",
  },
  armsUsed: { title: "Arms used", help: "The mean number of arms that were tried", scope: "row", charted: true },
  searchFailures: {
    title: "Failures searching",
    help: "The mean number of failures before an arm is kept for good",
    heldAs: failures,
    scope: "row",
    charted: true,
  },
  committedFailures: {
    title: "Failures committed",
    help: "The mean number of failures after an arm is kept for good",
    heldAs: failures,
    scope: "row",
    charted: true,
  },
  simpleRegret: {
    title: "Simple regret",
    help: "How far the arm that is picked at the end is expected to lie from the best arm there is",
    scope: "row",
    tables: "all",
    charted: true,
  },
  pickedBest: {
    title: "Picked the best",
    help: "The chance that the arm that is picked at the end is the pool's best",
    heldAs: (value) => ({ ...number(value), unit: "share" }),
    scope: "row",
    tables: "all",
    charted: true,
  },
  dataLines: ofData("Lines read", "The lines that were used, once a log is summed by arm"),
  dataArms: ofData("Arms measured", "The arms in the data"),
  dataSuccesses: ofData("Successes measured", "The successes in the data, over all arms"),
  dataTrials: ofData("Trials measured", "The trials in the data, over all arms"),
  dataFailureRate: { ...ofData("Measured rate", "The mean of the arms' measured rates"), heldAs: rate },
  fittedComponents: ofData("Fitted betas", "How many betas the fitted prior has"),
  fittedA: ofData("Fitted a", "The a of the one beta that was fitted"),
  fittedB: ofData("Fitted b", "The b of the one beta that was fitted"),
  ...(Object.fromEntries(ofComponents) as Record<
    `fitted${"Weight" | "A" | "B"}${(typeof components)[number]}`,
    Detail
  >),
} satisfies Record<string, Detail>;

export type DetailKey = keyof typeof details;

export const detailFigures: FigureDefinition[] = Object.entries<Detail>(details).map(
  ([key, { heldAs = number, ...entry }]) => ({
    key,
    ...entry,
    ...heldAs((row) => row.details[key]),
    errorBar: heldAs === rate ? undefined : errorBarOfCount(key),
    scatter: (row: FigureSource) => row.simulated?.detailDeviations?.[key] ?? 0,
    printable: true,
    isDetail: true,
  }),
);
