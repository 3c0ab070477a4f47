// Whole distributions, tails included, against their distribution functions.
import betainc from "@stdlib/math-base-special-betainc";
import gammaln from "@stdlib/math-base-special-gammaln";
import { expect, test } from "vitest";
import { runSampler } from "../../src/engine/accelerators/scan/runs";
import { priorOf } from "../../src/engine/priors/cache";
import { AliasTable } from "../../src/engine/random/alias-table";
import { beta, betaLogit } from "../../src/engine/random/beta";
import { BetaBinomial } from "../../src/engine/random/beta-binomial";
import { BetaTail } from "../../src/engine/random/beta-tail";
import { binomial } from "../../src/engine/random/binomial";
import { bernoulliBits, countOnes, heads } from "../../src/engine/random/bits";
import { Random } from "../../src/engine/random/generator";
import { geometric } from "../../src/engine/random/geometric";
import { NegativeBinomial } from "../../src/engine/random/negative-binomial";
import { RareEvents } from "../../src/engine/random/rare-events";
import { exponential, normal } from "../../src/engine/random/ziggurat";

/** At 60 order statistics from the least to the greatest, the count at or below is what a binomial allows. */
function expectLaw(draw, cdf, count = 200_000) {
  const random = new Random(11);
  const sample = Float64Array.from({ length: count }, () => draw(random)).sort();
  expect(sample.some(Number.isNaN)).toBe(false);
  const ranks = Array.from({ length: 30 }, (_, i) => Math.floor((count / 2) ** (i / 29)));
  for (const rank of [...ranks.map((rank) => rank - 1), ...ranks.map((rank) => count - rank)]) {
    const x = sample[rank];
    const seen = sample.findLastIndex((value) => value <= x) + 1;
    const level = cdf(x);
    const allowed = 5 * Math.sqrt(count * level * (1 - level)) + 4;
    expect(Math.abs(seen - count * level), `at ${x}: ${seen} against ${count * level}`).toBeLessThan(allowed);
  }
}

const betaln = (a, b) => gammaln(a) + gammaln(b) - gammaln(a + b);
const binomialCdf = (trials, chance) => (k) => (k >= trials ? 1 : 1 - betainc(chance, k + 1, trials - k));

test("the generator is uniform", () =>
  expectLaw(
    (random) => random.uniform(),
    (x) => x,
  ));

test("the first draws of consecutive seeds are uniform", () => {
  let seed = 0;
  expectLaw(
    () => new Random(7, seed++).uniform(),
    (x) => x,
    20_000,
  );
});

test("seeds that differ only past 32 bits give different streams", () => {
  expect(new Random(1).word()).not.toBe(new Random(2 ** 32 + 1).word());
});

// Student's t, with so many degrees of freedom that no sample here can tell.
const normalCdf = (x) => 0.5 + 0.5 * Math.sign(x) * betainc((x * x) / (1e8 + x * x), 0.5, 5e7);

test("normal", () => expectLaw(normal, normalCdf, 3_000_000));

test("exponential", () => expectLaw(exponential, (x) => -Math.expm1(-x), 3_000_000));

test("binomial(10¹⁰, ½), which is normal to within 1e-10", () =>
  expectLaw(
    (random) => binomial(random, 1e10, 0.5),
    (k) => normalCdf((k + 0.5 - 5e9) / 5e4),
  ));

const shapes = [0.001, 0.05, 0.5, 1, 2.5, 300, 1e6];
test.each(shapes.flatMap((a) => shapes.map((b) => [a, b])))("beta(%d, %d)", (a, b) => {
  // Doubles cannot tell apart what lies beyond these ends, so each is one cell.
  const [least, most] = [1e-290, 1 - 1e-9];
  const draw = (random) => {
    const x = beta(random, a, b);
    return x > most ? 1 : Math.max(x, least);
  };
  expectLaw(draw, (x) => betainc(x, a, b), 60_000);
});

test.each([
  [1, 0.3],
  [10, 0.5],
  [27, 0.5],
  [29, 0.49],
  [1000, 0.0139],
  [1000, 0.0141],
  [1000, 0.97],
  [5000, 0.4],
  [1e6, 1e-7],
  [1e9, 3e-5],
  [1e10, 1e-9],
])("binomial(%d, %d)", (trials, chance) =>
  expectLaw((random) => binomial(random, trials, chance), binomialCdf(trials, chance)),
);

test.each([
  [0.001, 0.01],
  [0.5, 40],
  [1, 1 / 9],
  [8, 400],
])("negative binomial(%d) at odds of %d", (alpha, odds) => {
  const sampler = new NegativeBinomial(alpha, odds);
  expectLaw(
    (random) => sampler.draw(random),
    (k) => betainc(1 / (1 + odds), alpha, k + 1),
    1_000_000,
  );
});

test.each([
  [1, 1, 1, 9],
  [70, 1, 1, 9],
  [900, 4, 1, 1],
  [900, 0.5, 0.5, 1],
  [900, 0.001, 0.001, 2],
  [3000, 8, 3, 0],
  [3000, 2, 2, 1000],
  [500, 3, 1e6, 0],
  [500, 1, 0.5, 0],
  [500, 9, 1, 30],
  [4096, 1, 1, 60],
])("hits in %i trials at a chance that is beta(%d, %d + %i)", (trials, alpha, base, more) => {
  const sampler = new BetaBinomial(alpha, base);
  let total = 0;
  const levels = Array.from({ length: trials + 1 }, (_, k) => {
    const [hits, misses] = [alpha + k, base + more + trials - k];
    return (total += Math.exp(betaln(hits, misses) - betaln(k + 1, trials - k + 1) - betaln(alpha, base + more)));
  });
  expectLaw(
    (random) => sampler.draw(random, trials, more),
    (k) => Math.min(1, levels[k] / total),
    1_000_000,
  );
});

test("certain outcomes", () => {
  const random = new Random(1);
  expect([binomial(random, 1e9, 0), binomial(random, 1e9, 1), binomial(random, 0, 0.5)]).toEqual([0, 1e9, 0]);
  expect([geometric(random, 0), geometric(random, 1)]).toEqual([Infinity, 0]);
  expect([bernoulliBits(random, 0), bernoulliBits(random, 1), heads(random, 0)]).toEqual([0, -1, 0]);
});

test.each([0.9, 0.1, 1e-4, 1e-12])("geometric(%d)", (chance) =>
  expectLaw(
    (random) => geometric(random, chance),
    (k) => -Math.expm1((k + 1) * Math.log1p(-chance)),
  ),
);

test.each([1, 31, 32, 33, 512, 513])("heads in %i tosses", (tosses) =>
  expectLaw((random) => heads(random, tosses), binomialCdf(tosses, 0.5)),
);

test.each([1e-4, 0.3, 0.5, 0.999])("32 trials at a chance of %d", (chance) =>
  expectLaw((random) => countOnes(bernoulliBits(random, chance)), binomialCdf(32, chance)),
);

test("a table", () => {
  const weights = [0, 5, 0, 1e-3, 2, 1e-4, 3e-4, 0, 1];
  const table = new AliasTable(weights);
  const sum = (count) => weights.slice(0, count).reduce((x, y) => x + y, 0);
  expectLaw(
    (random) => table.draw(random),
    (k) => sum(k + 1) / sum(9),
    2_000_000,
  );
});

test("chances too small for one word are settled by another", () => {
  const scripted = (word, uniform) => Object.assign(new Random(1), { word: () => word, uniform: () => uniform });
  // The last cell's own share is 4e-12, or 0.0043 of the step that a word can resolve.
  const table = new AliasTable([1, 1, 1, 3e-12]);
  expect([table.draw(scripted(3, 0.004)) === 3, table.draw(scripted(3, 0.005)) === 3]).toEqual([true, false]);
  const least = -(2 ** 31);
  expect([0.004, 0.005].map((uniform) => scripted(least, uniform).happens(1e-12))).toEqual([true, false]);
  expect([scripted(least, 1e-15).happens(0), scripted(~least, 1 - 1e-15).happens(1)]).toEqual([false, true]);
});

const uniformBeta = { type: "beta", a: 1, b: 1, min: 0, max: 1 };
test.each([uniformBeta, { type: "density", pdf: 1 }])("first runs of $type arms, far past the table", (description) => {
  const runs = runSampler(priorOf(description, 1e9));
  expectLaw(
    (random) => runs.draw(random, 0),
    (run) => 1 - 1 / (run + 2),
    1_000_000,
  );
  for (const least of [9, 254, 3000]) {
    expectLaw(
      (random) => runs.draw(random, least),
      (run) => (run > 1e9 ? 1 : 1 - (least + 1) / (run + 2)),
    );
  }
});

test("a posterior on atoms after a long record", () => {
  const values = [0.9985, 0.999, 0.9995, 1];
  const posterior = priorOf({ type: "discrete", values }, 1e4).posterior();
  const weights = values.map((p) => p ** 4095 * (1 - p));
  const share = (test) => weights.reduce((sum, weight, i) => sum + (test(values[i]) ? weight : 0), 0);
  expectLaw(
    (random) => posterior.draw(random, 4095, 1),
    (q) => share((p) => 1 - p <= q) / share(() => true),
  );
});

/** P(logit x ≤ y). Where x is too small for a double, the density is a plain power of it. */
function logitCdf(y, a, b) {
  if (y > 0) return 1 - logitCdf(-y, b, a);
  return y < -100 ? Math.exp(a * y - betaln(a, b)) / a : betainc(1 / (1 + Math.exp(-y)), a, b);
}

test.each([
  [0.001, 0.001],
  [0.001, 300],
  [7, 0.002],
  [0.5, 0.5],
  [3, 40],
])("the logit of beta(%d, %d)", (a, b) =>
  expectLaw(
    (random) => betaLogit(random, a, b),
    (y) => logitCdf(y, a, b),
  ),
);

test.each([
  [1, 1, -0.8],
  [0.2, 0.3, -4.6],
  [3, 0.1, 2.2],
  [2, 9, -2.4],
  [0.5, 300, -9],
  [4000, 6000, -0.43],
  [0.001, 0.001, -2000],
  [0.001, 5000, -900],
  [1, 0.001, 60],
  [40, 0.001, 800],
  [6, 0.05, 5],
])("beta(%d, %d) below the logit %d, by thinning", (a, b, cut) => {
  const tail = new BetaTail(cut);
  const area = tail.area(a, b);
  expect(area).toBeLessThan(1);
  const draw = (random) => (random.happens(area) ? tail.draw(random, a, b) : Infinity);
  expectLaw(draw, (y) => (y === Infinity ? 1 : logitCdf(y, a, b)));
});

test.each([[[0.3]], [[0.5, 0, 1, 0.01]], [[0.2, 0.9, 0, 0.001, 0.4, 1, 0.05]]])(
  "rare events of chances %j happen independently",
  (chances) => {
    const events = new RareEvents(chances.length);
    chances.forEach((_, event) => events.setChance(event, 0.5));
    chances.forEach((chance, event) => events.setChance(event, chance));
    const draw = (random) => {
      let set = 0;
      for (let event = events.next(random, 0); event >= 0; event = events.next(random, event + 1)) set += 2 ** event;
      return set;
    };
    const massOf = (set) =>
      chances.reduce((mass, chance, event) => mass * ((set >> event) & 1 ? chance : 1 - chance), 1);
    const cdf = (set) => (set < 0 ? 0 : Math.min(1, massOf(set) + cdf(set - 1)));
    expectLaw(draw, cdf);
  },
);
