import { jobFault, jobWork, maxWork } from "../engine/faults";
import type { Job } from "../engine/job";
import type { Case } from "./experiment";
import { defaults, type WrittenExperiment } from "./format";
import { limits } from "./limits";
import type { Prior } from "./priors";
import { type Reading, spanOf } from "./reading";
import { type Entry, nodeAtFault } from "./settings";
import { startOf } from "./shapes/record";
import { type Contender, describeStrategy } from "./strategies";
import { distinctNames, grouped } from "./wording";

/** The rows of an experiment, or of its sound parts, so that their problems come to light too. */
export function casesOf(written: WrittenExperiment, reading: Reading): Case[] {
  const { values, nodes } = written;
  if (nodes.replicates && nodes.precision) {
    reading.report(nodes.precision, "`precision` replaces `replicates`: remove one of them.");
  }
  if (!reserveRows(written, reading)) return [];
  const priors = values.prior?.values() ?? [];
  const horizons = values.horizon?.values() ?? [];
  const contenders = values.strategies?.values() ?? [];
  makeNamesDistinct(priors, contenders);

  const { arms = null, precision = null, replicates, seed, exact } = { ...defaults, ...values };
  // An entry's first fault stands for those of its other rows.
  const faulty = new Set<Entry>();
  const cases: Case[] = [];
  let work = 0;
  for (const prior of priors) {
    for (const horizon of horizons) {
      for (const contender of contenders) {
        const { entry, assumedPrior, series, family } = contender;
        if (faulty.has(entry)) continue;
        const strategy = describeStrategy(contender, horizon, reading);
        const job: Job | undefined = strategy && {
          prior: prior.description,
          assumedPrior: assumedPrior?.description ?? null,
          horizon,
          strategy,
          arms,
          replicates,
          precision,
          seed,
          exact,
        };
        const fault = job && jobFault(job);
        if (fault) reading.report(nodeAtFault(fault, entry, written) ?? entry.node, fault.message);
        if (!job || fault) {
          faulty.add(entry);
          continue;
        }
        work += jobWork(job);
        const heading = {
          prior: prior.label,
          priorKeys: prior.keys,
          assumedPrior: assumedPrior?.label ?? null,
          horizon,
          arms,
          strategy: entry.type,
          series,
          family,
          written: contender.written,
        };
        cases.push({ job, heading, printed: [], source: { prior: prior.span, strategy: spanOf(entry.node) } });
      }
    }
  }
  if (work > maxWork) {
    reading.report(
      nodes.replicates ?? nodes.precision ?? nodes.horizon ?? startOf(written.node),
      `This experiment needs about ${work.toExponential(1)} steps of work, past the limit of ` +
        `${maxWork.toExponential()}. Use fewer replicates, fewer rows or shorter horizons.`,
    );
  }
  return cases;
}

/** Counts the rows before any is made. Too many are blamed on the widest sweep. */
function reserveRows({ node, values, nodes }: WrittenExperiment, reading: Reading): boolean {
  const sweeps = (["horizon", "prior", "strategies"] as const)
    .map((key) => ({ span: nodes[key] ?? startOf(node), count: values[key]?.count || 1 }))
    .sort((a, b) => b.count - a.count);
  const rows = sweeps.reduce((rows, { count }) => rows * count, 1);
  return reading.spend(limits.rows, rows, sweeps[0].span, `This experiment has ${grouped(rows)} rows. `);
}

function makeNamesDistinct(priors: Prior[], contenders: Contender[]): void {
  const distinctLabel = distinctNames();
  for (const prior of priors) prior.label = distinctLabel(prior.label);
  const distinctSeries = distinctNames();
  for (const contender of contenders) contender.series = distinctSeries(contender.series);
}
