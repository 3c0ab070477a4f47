import { grouped } from "../../text/numbers";
import { leastBatch } from "../accelerators/batches";
import { mostSought, soughtIn } from "../analysis/best-parameters";
import { activeIn, withDefaults, type Ability } from "../game/conditions";
import type { Job } from "../game/job";
import { horizonTold, longerHorizon, poolSize } from "../game/world";
import type { Fault } from "../keys";
import { maxExactHorizon, maxInFlight, maxSteppedHorizon } from "../limits";
import { shapesOf } from "../priors/catalogue";
import { rankingRuleOf, rankingRules } from "../rules/catalogue";
import { roundRobin } from "../rules/ranking/round-robin";
import { strategyOf } from "../strategies/catalogue";
import { isInBatches, jobWork, maxWork } from "./work";

/** What is wrong with a job whose values are each in range. It is cheap. */
export function jobFault(job: Job): Fault | undefined {
  const { type, settings, parameters } = job.strategy;
  return (
    poolFault(job) ??
    conditionsFault(job) ??
    refusal(job) ??
    sizeFault(job) ??
    inFlightFault(job) ??
    namedValueFault(job) ??
    strategyOf(type).fault?.(settings, horizonTold(job), parameters)
  );
}

function poolFault(job: Job): Fault | undefined {
  if (job.arms === "data" && job.prior.type !== "data") {
    return { key: "arms", message: '`"arms": "data"` needs a `data` prior. Use one, or give a number of arms.' };
  }
  if (job.arms !== null && !job.batch && job.horizon > maxSteppedHorizon && jobWork(job) > 0) {
    const message = `A pool of ${grouped(poolSize(job))} arms is played trial by trial, up to a horizon of ${grouped(maxSteppedHorizon)}.`;
    return { key: "arms", message: `${message} Shorten the horizon, or remove \`arms\`.` };
  }
}

function conditionsFault(job: Job): Fault | undefined {
  const { prior, arms, warmStart, horizon } = job;
  if (job.newArms && arms !== "data") {
    return {
      key: "newArms",
      message: '`newArms` join the arms of a file, so they need a `data` prior and `"arms": "data"`.',
    };
  }
  if (warmStart && (arms !== "data" || prior.type !== "data")) {
    return { key: "warmStart", message: '`warmStart` needs a `data` prior and `"arms": "data"`, to have records.' };
  }
  if (warmStart && prior.type === "data" && !prior.trials) {
    return { key: "warmStart", message: "`warmStart` needs counts, not rates alone. Name the trials in `columns`." };
  }
  if (horizon <= maxSteppedHorizon || isInBatches(job)) return;
  const stepped = activeIn(job).find((condition) => !condition.keeps.includes("accelerators"))?.key;
  if (!stepped) return;
  const message = `With \`${stepped}\`, \`${job.strategy.type}\` is played trial by trial, up to a horizon of ${grouped(maxSteppedHorizon)}.`;
  const inBatches = rankingRules.flatMap(({ type, splitsBatches }) => (splitsBatches ? `\`${type}\`` : [])).join(", ");
  const other = job.batch
    ? ` Only ${inBatches} go further, in batches of ${leastBatch} or more, with no \`adapt\`, \`failureDelay\` or \`breakRate\`.`
    : "";
  return { key: stepped, message: `${message} Shorten the horizon, or remove \`${stepped}\`.${other}` };
}

const refusals: Record<Ability, string> = {
  late: "must see each outcome before the next trial",
  warmStart: "cannot start from past records",
  unknownHorizon: "needs to know the horizon",
};

/** Why the strategy cannot play under the job's conditions. */
function refusal(job: Job): Fault | undefined {
  const { type, settings } = job.strategy;
  const { takes, keys } = strategyOf(type);
  const isUnknown = job.assumedHorizon === "unknown";
  const needed = [isUnknown ? ("unknownHorizon" as const) : undefined, ...activeIn(job).map(({ needs }) => needs)];
  const lacking = needed.find((ability) => ability && !takes?.(settings).includes(ability));
  if (lacking) {
    const fix =
      lacking in keys
        ? `If it need not, write \`"${lacking}": true\`.`
        : "Use another strategy, such as `gittins` or `thompson`.";
    return {
      key: lacking === "unknownHorizon" ? "assumedHorizon" : undefined,
      message: `\`${type}\` ${refusals[lacking]}. ${fix}`,
    };
  }
  // With no horizon, a subsample is the whole pool.
  const isTuned = (key: string): boolean =>
    ["auto", "best", "asymptotic"].includes(settings[key] as string) &&
    !(key === "subsample" && poolSize(job) < Infinity);
  const tuned = isUnknown && Object.keys(settings).find(isTuned);
  if (tuned)
    return {
      key: "assumedHorizon",
      message: `\`${type}\` works out \`${tuned}\` from the horizon, which is unknown. Give it a number.`,
    };
}

/** A ledger has an entry for each arm that is awaited, and for each awaited trial too if they can finish out of order. */
function inFlightFault(job: Job): Fault | undefined {
  const { type, settings } = job.strategy;
  const { delay, failureDelay, batch } = withDefaults(job);
  const inFlight = Math.min(job.horizon, Math.max(delay, failureDelay) + batch - 1);
  const arms = type === roundRobin.type || "subsample" in settings ? 0 : poolSize(job);
  if (!rankingRuleOf(type) || Math.min(inFlight, delay === failureDelay ? arms : Infinity) <= maxInFlight) return;
  const key = batch > Math.max(delay, failureDelay) ? "batch" : failureDelay > delay ? "failureDelay" : "delay";
  const fix = delay === failureDelay ? `Lower \`${key}\`, or give \`arms\`.` : `Lower \`${key}\`.`;
  return { key, message: `\`${type}\` keeps track of at most ${grouped(maxInFlight)} trials in flight here. ${fix}` };
}

function sizeFault(job: Job): Fault | undefined {
  const { type, longestHorizon = Infinity } = strategyOf(job.strategy.type);
  if (longerHorizon(job) > longestHorizon && !isInBatches(job)) {
    return {
      key: job.horizon > longestHorizon ? undefined : "assumedHorizon",
      message: `\`${type}\` takes horizons up to ${grouped(longestHorizon)}. Shorten the horizon, or remove it.`,
    };
  }
  if (jobWork(job) > maxWork) {
    const [key, fix] = job.precision === null ? ["replicates", "fewer replicates"] : ["precision", "a wider precision"];
    return {
      key,
      message: `\`${type}\` at n = ${grouped(job.horizon)} would take days. Ask for ${fix}, or a shorter horizon.`,
    };
  }
}

function namedValueFault(job: Job): Fault | undefined {
  const { prior, assumedPrior } = job;
  const { type, settings, parameters } = job.strategy;
  const horizon = horizonTold(job);
  const keysSetTo = (name: string): string[] => Object.keys(settings).filter((key) => settings[key] === name);
  const [best, secondBest] = keysSetTo("best");
  if (secondBest)
    return {
      key: secondBest,
      message: 'Only one parameter can be "best" at a time. Sweep this one, or make it "auto".',
    };

  const sought = soughtIn(parameters).length;
  if (sought > mostSought) {
    const message = `Only ${mostSought} of the \`parameters\` can be "best" at a time. Sweep the others, or give them numbers.`;
    return { key: "parameters", message };
  }

  if ((best || sought > 0) && horizon > maxExactHorizon && !strategyOf(type).exactAtAnyHorizon?.(settings)) {
    const message = `"best" needs exact rates, which for \`${type}\` stop at a horizon of ${grouped(maxExactHorizon)}. Use ${best ? '"auto"' : "a number"}.`;
    return { key: best ?? "parameters", message };
  }

  const [key] = keysSetTo("asymptotic");
  const shapes = key && shapesOf(assumedPrior ?? prior);
  if (key && !(shapes && strategyOf(type).theorem?.(shapes, { horizon, meanArmLife: () => 1 }, settings))) {
    return { key, message: `No theorem gives a closed form for \`${type}\` with this prior. Use "auto" or "best".` };
  }
}
