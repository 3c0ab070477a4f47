import { once } from "../numerics/memoise";
import { betaDistribution } from "../priors/beta";
import type { DataDescription } from "../priors/description";
import type { Distribution } from "../priors/distribution";
import { mixtureOf } from "../priors/mixture";
import { fitBetas, type BetaFit } from "./betas";
import { likelihoodOfCounts, likelihoodOfRates } from "./likelihood";
import { armsAtTheirRates, armsByPosterior } from "./measured-arms";
import { merged, recordsOf, resampled, reweighted, type ArmRecord } from "./records";

const mostComponents = 3;
/** Resampling fewer arms than this says nothing of the error. */
const fewestToResample = 3;

const allAlike =
  "The data's arms differ no more than chance explains, so the fitted prior has them nearly alike and strategies hardly differ. Measure more arms, or each for longer.";

export function fittedDistribution({ fit: kind, rates, trials }: DataDescription): Distribution {
  const records = recordsOf(rates, trials ?? rates.map(() => 1));
  const sample = trials ? merged(records) : records;
  const fitTo = (some: ArmRecord[], most: number, original?: BetaFit): BetaFit =>
    fitBetas(some, (trials ? likelihoodOfCounts : likelihoodOfRates)(some), kind === "mixture" ? most : 1, original);
  const distributionOf = ({ components }: BetaFit): Distribution => {
    const parts = components.map(({ weight, a, b }) => ({ share: weight, part: betaDistribution(a, b) }));
    const measured = trials ? armsByPosterior(rates, trials, sample, components) : atTheirRates();
    return { ...(parts.length === 1 ? parts[0].part : mixtureOf(parts)), measured };
  };
  const atTheirRates = once(() => armsAtTheirRates(rates));

  const fit = fitTo(sample, mostComponents);
  // A resample all but never calls for two components more, and looking for them is most of the cost.
  const mostInRefit = Math.min(mostComponents, fit.components.length + 1);
  return {
    ...distributionOf(fit),
    fittedBeta: fit.single,
    refit:
      rates.length < fewestToResample
        ? undefined
        : (random, everyArm) =>
            distributionOf(fitTo((everyArm ? reweighted : resampled)(sample, random), mostInRefit, fit)),
    details: detailsOf(fit),
    note: fit.alike ? allAlike : undefined,
  };
}

function detailsOf({ components }: BetaFit): Record<string, number> {
  const details: Record<string, number> = { fittedComponents: components.length };
  components.forEach(({ weight, a, b }, place) => {
    const number = components.length > 1 ? place + 1 : "";
    if (number) details[`fittedWeight${number}`] = weight;
    details[`fittedA${number}`] = a;
    details[`fittedB${number}`] = b;
  });
  return details;
}
