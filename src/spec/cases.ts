import { jobFault, jobWork, maxWork } from "../engine/faults";
import type { Job, StrategyDescription } from "../engine/job";
import type { Case, Heading } from "./experiment";
import { defaults, type WrittenExperiment } from "./format";
import { limits } from "./limits";
import type { LabelledPrior } from "./priors";
import { type Reading, spanOf } from "./reading";
import { type Entry, nodeAtFault } from "./settings";
import { startOf } from "./shapes/record";
import { type Contender, describeStrategy } from "./strategies";
import { distinctNames } from "./wording";
import { grouped } from "../text/numbers";

/** What one row is, apart from its prior. */
interface Play {
  horizon: number;
  contender: Contender;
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
  const contenders = values.strategies?.values() ?? [];
  makeNamesDistinct(priors, contenders);

  // An entry's first fault stands for those of its other rows.
  const faulty = new Set<Entry>();
  const plays = playsOf(values.horizon?.values() ?? [], contenders, faulty, reading);
  const cases: Case[] = [];
  for (const prior of priors) {
    for (const play of plays) {
      const { entry } = play.contender;
      if (faulty.has(entry)) continue;
      const row = caseOf(prior, play, values);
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
  const sweeps = (["horizon", "prior", "strategies"] as const)
    .map((key) => ({ span: nodes[key] ?? startOf(node), count: values[key]?.count || 1 }))
    .sort((a, b) => b.count - a.count);
  const rows = sweeps.reduce((rows, { count }) => rows * count, 1);
  return reading.spend(limits.rows, rows, sweeps[0].span, `This experiment, with ${grouped(rows)} rows,`);
}

function makeNamesDistinct(priors: LabelledPrior[], contenders: Contender[]): void {
  const distinctLabel = distinctNames();
  for (const prior of priors) prior.label = distinctLabel(prior.label);
  const distinctSeries = distinctNames();
  for (const contender of contenders) contender.series = distinctSeries(contender.series);
}

function playsOf(horizons: number[], contenders: Contender[], faulty: Set<Entry>, reading: Reading): Play[] {
  const plays: Play[] = [];
  for (const horizon of horizons) {
    for (const contender of contenders) {
      const strategy = !faulty.has(contender.entry) && describeStrategy(contender, horizon, reading);
      if (strategy) plays.push({ horizon, contender, strategy });
      else faulty.add(contender.entry);
    }
  }
  return plays;
}

function caseOf(
  prior: LabelledPrior,
  { horizon, contender, strategy }: Play,
  values: WrittenExperiment["values"],
): Case {
  const { entry, assumedPrior, series, family, written } = contender;
  const { arms = null, precision = null } = values;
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
  };
  const notes = [...new Set([...prior.notes, ...(assumedPrior?.notes ?? [])])];
  return { job, heading, printed: [], notes, source: { prior: prior.span, strategy: spanOf(entry.node) } };
}

function checkWork(cases: Case[], { node, nodes }: WrittenExperiment, reading: Reading): void {
  const work = cases.reduce((sum, { job }) => sum + jobWork(job), 0);
  if (work <= maxWork) return;
  reading.report(
    nodes.replicates ?? nodes.precision ?? nodes.horizon ?? startOf(node),
    `This experiment needs about ${work.toExponential(1)} steps of work, past the limit of ` +
      `${maxWork.toExponential()}. Use fewer replicates, fewer rows or shorter horizons.`,
  );
}
