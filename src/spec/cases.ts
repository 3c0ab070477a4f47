import { sweptNumbers, withoutDefaults, type Conditions } from "../engine/game/conditions";
import type { Job, StrategyDescription } from "../engine/game/job";
import { perObject } from "../engine/numerics/memoise";
import { jobFault } from "../engine/rows/faults";
import { jobWork, maxWork } from "../engine/rows/work";
import { strategyOf } from "../engine/strategies/catalogue";
import { grouped } from "../text/numbers";
import { conditionsOf } from "./conditions";
import type { Case, Heading } from "./experiment";
import { defaults, type WrittenExperiment } from "./format";
import { limits } from "./limits";
import type { LabelledPrior } from "./priors";
import { spanOf, type Reading } from "./reading";
import { nodeAtFault, type CatalogueEntry } from "./catalogue-entry";
import { headOf } from "./shapes/objects";
import { describeStrategy, type StrategyChoice } from "./strategies";
import { distinctNames } from "./wording";

/** What one row is, apart from its prior. */
interface Play {
  horizon: number;
  conditions: Conditions;
  arms: Job["arms"];
  chosen: StrategyChoice;
  strategy: StrategyDescription;
}

/** The rows of an experiment, or of its sound parts, so that their problems come to light too. */
export function casesOf(written: WrittenExperiment, reading: Reading): Case[] {
  const { values, nodes } = written;
  if (nodes.replicates && nodes.precision) {
    reading.report(nodes.precision, "`precision` replaces `replicates`: remove one of them.");
  }
  if (!reserveRows(written, reading)) return [];
  const priors = values.prior?.values() ?? [];
  const choices = values.strategies?.values() ?? [];
  makeNamesDistinct(priors, choices);

  // An entry's first fault stands for those of its other rows.
  const faulty = new Set<CatalogueEntry>();
  const plays = playsOf(values, choices, faulty, reading);
  const cases: Case[] = [];
  for (const prior of priors) {
    const originOf = perObject((chosen: StrategyChoice) => originIn(prior, chosen));
    for (const play of plays) {
      const { entry } = play.chosen;
      if (faulty.has(entry)) continue;
      const row = caseOf(prior, play, originOf(play.chosen), values);
      cases.push(row);
      const fault = jobFault(row.job);
      if (!fault) continue;
      faulty.add(entry);
      reading.report(nodeAtFault(fault, entry, written) ?? entry.node, fault.message);
    }
  }
  if (faulty.size === 0) checkWork(cases, written, reading);
  return cases;
}

/** Counts the rows before any is made. Too many are blamed on the widest sweep. */
function reserveRows({ node, values, nodes }: WrittenExperiment, reading: Reading): boolean {
  const sweeps = (["horizon", "prior", "strategies", ...sweptNumbers.map(({ key }) => key)] as const)
    .map((key) => ({ span: nodes[key] ?? headOf(node), count: values[key]?.count || 1 }))
    .sort((a, b) => b.count - a.count);
  const rows = sweeps.reduce((rows, { count }) => rows * count, 1);
  return reading.spend(limits.rows, rows, sweeps[0].span, `This experiment, with ${grouped(rows)} rows,`);
}

function makeNamesDistinct(priors: LabelledPrior[], choices: StrategyChoice[]): void {
  const distinctLabel = distinctNames();
  for (const prior of priors) prior.label = distinctLabel(prior.label);
  const distinctSeries = distinctNames();
  for (const chosen of choices) chosen.series = distinctSeries(chosen.series);
}

function playsOf(
  values: WrittenExperiment["values"],
  choices: StrategyChoice[],
  faulty: Set<CatalogueEntry>,
  reading: Reading,
): Play[] {
  const plays: Play[] = [];
  const worlds = conditionsOf(values).values();
  const pools = values.arms?.values() ?? [null];
  const atAnyHorizon = new Map<StrategyChoice, StrategyDescription>();
  for (const horizon of values.horizon?.values() ?? []) {
    const described = choices.flatMap((chosen) => {
      const strategy =
        !faulty.has(chosen.entry) && (atAnyHorizon.get(chosen) ?? describeStrategy(chosen, horizon, reading));
      if (strategy && chosen.keyValues.every(({ value }) => typeof value !== "object"))
        atAnyHorizon.set(chosen, strategy);
      if (!strategy) faulty.add(chosen.entry);
      return strategy ? { chosen, strategy } : [];
    });
    for (const arms of pools)
      for (const conditions of worlds) for (const each of described) plays.push({ horizon, arms, conditions, ...each });
  }
  return plays;
}

/** What the rows of one prior and strategy share, at any horizon. */
type Origin = Pick<Case, "notes" | "source">;

const originIn = (prior: LabelledPrior, { entry, assumedPrior }: StrategyChoice): Origin => ({
  notes: [...new Set([...prior.notes, ...(assumedPrior?.notes ?? [])])],
  source: { prior: prior.span, strategy: spanOf(entry.node) },
});

function caseOf(
  prior: LabelledPrior,
  { horizon, arms, conditions, chosen, strategy }: Play,
  { notes, source }: Origin,
  values: WrittenExperiment["values"],
): Case {
  const { entry, assumedPrior, assumedHorizon = horizon, series, family, written } = chosen;
  const { precision = null } = values;
  const job: Job = {
    prior: prior.description,
    assumedPrior: assumedPrior?.description ?? null,
    horizon,
    strategy,
    arms,
    replicates: values.replicates ?? defaults.replicates,
    precision,
    seed: values.seed ?? defaults.seed,
    exact: values.exact ?? defaults.exact,
    fitInterval: values.fitInterval ?? defaults.fitInterval,
    ...withoutDefaults(conditions),
    ...(assumedHorizon !== horizon && { assumedHorizon }),
  };
  const heading: Heading = {
    prior: prior.label,
    priorKeys: prior.keys,
    assumedPrior: assumedPrior?.label ?? null,
    horizon,
    arms,
    strategy: entry.type,
    series,
    family,
    written,
    hasBoundary: strategyOf(entry.type).hasBoundary,
    readsPrior: strategyOf(entry.type).readsPrior,
    ...conditions,
    ...(values.arms && values.arms.count > 1 && { sweepsArms: true }),
  };
  return { job, heading, printed: [], notes, armNames: prior.armNames, source };
}

function checkWork(cases: Case[], { node, nodes }: WrittenExperiment, reading: Reading): void {
  const work = cases.reduce((sum, { job }) => sum + jobWork(job), 0);
  if (work <= maxWork) return;
  reading.report(
    nodes.replicates ?? nodes.precision ?? nodes.horizon ?? headOf(node),
    `This experiment needs about ${work.toExponential(1)} steps of work, past the limit of ` +
      `${maxWork.toExponential()}. Use fewer replicates, fewer rows or shorter horizons.`,
  );
}
