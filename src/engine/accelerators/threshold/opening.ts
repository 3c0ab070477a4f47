import { chanceTable } from "../../priors/chance-table";
import { perPrior, type Prior } from "../../priors/prior";
import { AliasTable } from "../../random/alias-table";
import type { Random } from "../../random/generator";
import type { Need } from "../../rules/one-arm/threshold";

export const openingPulls = 128;
const openingChances = perPrior((prior) => chanceTable(prior.posterior(), openingPulls, openingPulls));

/** What a threshold rule does with a fresh arm in its first pulls, tabled so that an early drop costs one draw. */
export class Opening {
  /** Draws a place in the three arrays. The last place is for an arm that outlasts the opening. */
  readonly fates: AliasTable;
  readonly chances: number[];
  readonly pulls: Int32Array;
  readonly failures: Int32Array;
  /** The chance of being still in play, by pulls and then failures. */
  private readonly alive: Float64Array[] = [Float64Array.of(1)];
  private readonly survivors: AliasTable[] = [];

  constructor(
    prior: Prior,
    need: Need,
    readonly length: number,
  ) {
    const chances = openingChances(prior);
    const needs = Array.from({ length: length + 1 }, (_, failures) => (failures > 0 ? need(failures) : 0));
    const drops: { pulls: number; failures: number; chance: number }[] = [];
    for (let pulls = 1; pulls <= length; pulls++) {
      const before = this.alive[pulls - 1];
      const after = (this.alive[pulls] = new Float64Array(pulls + 1));
      for (let failures = 1; failures <= pulls && pulls - failures >= needs[failures - 1]; failures++) {
        const chance = before[failures - 1] * chances[failures - 1][pulls - failures];
        after[failures - 1] += before[failures - 1] - chance;
        if (pulls - failures >= needs[failures]) after[failures] = chance;
        else drops.push({ pulls, failures, chance });
      }
    }
    drops.push({ pulls: length + 1, failures: 0, chance: this.alive[length].reduce((sum, chance) => sum + chance) });
    this.chances = drops.map(({ chance }) => chance);
    this.fates = new AliasTable(this.chances);
    this.pulls = Int32Array.from(drops, ({ pulls }) => pulls);
    this.failures = Int32Array.from(drops, ({ failures }) => failures);
  }

  /** An arm's failures in its first pulls, given that it is still in play after them. */
  survivorFailures(random: Random, pulls: number): number {
    return (this.survivors[pulls] ??= new AliasTable(this.alive[pulls])).draw(random);
  }
}
