// An independent judge: the strategies as their definitions read, one trial at a time. It imports nothing of the engine.
import { exactIndex, learntIndices } from "./judge-gittins.mjs";

export function judgeRandom(seed) {
  let [a, b, c, d] = [0x9e3779b9, 0x243f6a88, 0xb7e15162, seed];
  const next = () => {
    const t = (((a + b) | 0) + d++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + t) | 0;
    return ((t >>> 0) + 0.5) / 2 ** 32;
  };
  for (let i = 0; i < 20; i++) next();
  return next;
}

/** Cheng's rejection method above shape 1, which the engine does not use. */
function gamma(random, shape) {
  if (shape <= 1) return gamma(random, shape + 1) * random() ** (1 / shape);
  const root = Math.sqrt(2 * shape - 1);
  for (;;) {
    const [u, w] = [random(), random()];
    const v = Math.log(u / (1 - u)) / root;
    const x = shape * Math.exp(v);
    if (shape - Math.log(4) + (shape + root) * v - x >= Math.log(u * u * w)) return x;
  }
}

function beta(random, a, b) {
  const x = gamma(random, a);
  return x / (x + gamma(random, b));
}

function pick(random, items, weights) {
  let rest = random() * weights.reduce((x, y) => x + y);
  return items.find((_, i) => (rest -= weights[i]) < 0);
}

export function drawArm(random, prior) {
  const { type, a, b, min = 0, max = 1, values, weights, components } = prior;
  if (type === "discrete") return pick(random, values, weights ?? values.map(() => 1));
  if (type === "mixture")
    return drawArm(
      random,
      pick(
        random,
        components,
        components.map(({ weight }) => weight),
      ).prior,
    );
  return min + (max - min) * (type === "uniform" ? random() : beta(random, a, b));
}

/** E[p^s (1 − p)^f]. Both chances are sums of a beta's x and 1 − x, so the product is a polynomial in those. */
function moment(prior, s, f) {
  const { type, a = 1, b = 1, min = 0, max = 1, values, weights = values?.map(() => 1), components } = prior;
  const weighted = (weights, terms) =>
    terms.reduce((sum, term, i) => sum + weights[i] * term, 0) / weights.reduce((x, y) => x + y);
  if (type === "discrete")
    return weighted(
      weights,
      values.map((p) => p ** s * (1 - p) ** f),
    );
  if (type === "mixture")
    return weighted(
      components.map(({ weight }) => weight),
      components.map((part) => moment(part.prior, s, f)),
    );
  let terms = [1];
  for (let pulls = 0; pulls < s + f; pulls++) {
    const [ofRest, ofX] = pulls < s ? [min, max] : [1 - min, 1 - max];
    terms = [...terms, 0].map(
      (term, j) => (term * ofRest * (b + pulls - j) + (terms[j - 1] ?? 0) * ofX * (a + j - 1)) / (a + b + pulls),
    );
  }
  return terms.reduce((x, y) => x + y);
}

const means = new WeakMap();

function posteriorMean(prior, { s, f }) {
  if (!means.has(prior)) means.set(prior, {});
  return (means.get(prior)[s * 1e6 + f] ??= Number((moment(prior, s + 1, f) / moment(prior, s, f)).toPrecision(12)));
}

class Ended extends Error {}
const ended = new Ended();

/** One replicate. `pull` throws at the horizon, so each strategy below reads as a plain procedure. */
class World {
  arms = [];
  time = 0;
  failures = 0;

  constructor(random, prior, n, pool) {
    Object.assign(this, { random, prior, n, pool });
  }

  fresh() {
    if (this.arms.length === this.pool) this.keep(greatest(this.arms, (arm) => posteriorMean(this.prior, arm)));
    this.arms.push({ p: drawArm(this.random, this.prior), s: 0, f: 0 });
    return this.arms.at(-1);
  }

  pull(arm) {
    if (this.time === this.n) throw ended;
    this.time++;
    const success = this.random() < arm.p;
    if (success) arm.s++;
    else {
      arm.f++;
      this.failures++;
    }
    return success;
  }

  untilFailure(arm, run = Infinity) {
    while (this.pull(arm)) if (arm.s === run) this.keep(arm);
  }

  keep(arm) {
    this.searchFailures = this.failures;
    for (;;) this.pull(arm);
  }
}

const greatest = (arms, score) => arms.reduce((best, arm) => (score(arm) > score(best) ? arm : best));

function dropWhen(world, drops) {
  for (;;) {
    const arm = world.fresh();
    do world.untilFailure(arm);
    while (!drops(arm));
  }
}

function lowerConfidence({ s, f }, n) {
  const [c, x] = [Math.max(1, Math.log(Math.log(n))), f / (s + f)];
  return Math.max(x / c, x - c * Math.sqrt((x * (1 - x)) / (s + f)));
}

function byIndex(world, subsample, index, pullEachFirst = true) {
  const arms = Array.from({ length: subsample }, () => world.fresh());
  if (pullEachFirst) arms.forEach((arm) => world.pull(arm));
  for (;;) {
    const indices = arms.map((arm) => index(arm.s / (arm.s + arm.f), arm.s + arm.f, arm));
    const highest = Math.max(...indices);
    const tied = arms.filter((_, i) => indices[i] === highest);
    world.pull(tied[Math.floor(world.random() * tied.length)]);
  }
}

/** The highest p within this divergence of the mean, by bisection. */
function klBound(mean, divergence) {
  const term = (x, y) => (x === 0 ? 0 : x * Math.log(x / y));
  let [low, high] = [mean, 1];
  while (high - low > 1e-9) {
    const p = (low + high) / 2;
    if (term(mean, p) + term(1 - mean, 1 - p) > divergence) high = p;
    else low = p;
  }
  return low;
}

/** `indices` is asked after each failure, and gives the index of a fresh arm and a function for the others. */
function byLeastIndex(world, indices) {
  for (let arm = world.fresh(); ;) {
    world.untilFailure(arm);
    if (world.time === world.n) return;
    const { fresh, of } = indices(world.n - world.time);
    arm = greatest(world.arms, (arm) => -of(arm));
    if (world.arms.length < world.pool && fresh < of(arm)) arm = world.fresh();
  }
}

const knownIndices = new WeakMap();

function gittinsIndex(prior, { s, f }, left) {
  if (!knownIndices.has(prior)) knownIndices.set(prior, {});
  const failureChance = (moreS, moreF) => 1 - posteriorMean(prior, { s: s + moreS, f: f + moreF });
  return (knownIndices.get(prior)[(s * 1000 + f) * 1000 + left] ??= exactIndex(failureChance, left));
}

const rules = {
  "k-failure": (world, { k }) => dropWhen(world, ({ f }) => f === k),
  "beta-rate": (world, { rate }) => dropWhen(world, ({ s, f }) => f / (s + f) > rate),
  "two-target": (world, { m, firstTarget, secondTarget }) =>
    dropWhen(
      world,
      (arm) => (arm.f === 1 && arm.s < firstTarget) || (arm.f === m && (arm.s < secondTarget || world.keep(arm))),
    ),
  cbt: (world, { target }) => dropWhen(world, (arm) => lowerConfidence(arm, world.n) > target + 1e-13),
  threshold: (world, { need }) => dropWhen(world, ({ s, f }) => s < need(f)),
  "non-recalling-m-run"(world, { m }) {
    for (;;) world.untilFailure(world.fresh(), m);
  },
  "m-run"(world, { m }) {
    while (world.arms.length < m) world.untilFailure(world.fresh(), m);
    world.keep(greatest(world.arms, ({ s }) => s));
  },
  "n-learning"(world, { N }) {
    while (world.time < N) world.untilFailure(world.fresh());
    world.keep(greatest(world.arms, ({ s }) => s));
  },
  "i-i"(world) {
    for (let i = 1; ; i++) {
      const arm = world.fresh();
      for (let streak = 0; streak < i;) streak = world.pull(arm) ? 0 : streak + 1;
    }
  },
  "round-robin"(world) {
    for (;;) world.pull(world.time < world.pool ? world.fresh() : world.arms[world.time % world.pool]);
  },
  "empirical-non-recalling-m-run"(world, { k, rule }) {
    for (let i = 0; i < k; i++) for (let j = 0, arm = world.fresh(); j < k; j++) world.pull(arm);
    const seen = world.arms.map(({ s }) => s / k).sort((x, y) => x - y);
    const bestOf = (m) => seen.reduce((sum, p, i) => sum + (1 - p) * (((i + 1) / k) ** m - (i / k) ** m), 0);
    const estimate = (m) => m + (world.n - m) * bestOf(m);
    let k_n = 1;
    while (k_n < world.n && estimate(k_n + 1) < estimate(k_n) * (1 - 1e-12)) k_n++;
    const run = (j) => seen.reduce((sum, p) => sum + p ** j / k, 0);
    let [u_n, least, pulls] = [1, Infinity, 0];
    for (let m = 1; m <= world.n; m++) {
      const armsBefore = 1 / run(m) - 1;
      const left = world.n - armsBefore * (pulls += run(m));
      const failures = armsBefore + left * (1 - run(m + 1) / run(m));
      if (left > 0 && failures < least * (1 - 1e-12)) [u_n, least] = [m, failures];
    }
    const m = { k_n, u_n, lesser: Math.min(k_n, u_n) }[rule];
    rules["non-recalling-m-run"](world, { m });
  },
  "empirical-cbt"(world) {
    for (let arm = world.fresh(); ;) {
      world.untilFailure(arm);
      arm = greatest(world.arms, (arm) => -lowerConfidence(arm, world.n));
      if (lowerConfidence(arm, world.n) > world.failures / world.n) arm = world.fresh();
    }
  },
  greedy: (world, { subsample }) => byIndex(world, subsample, (mean) => mean),
  gittins: (world) =>
    byLeastIndex(world, (left) => ({
      fresh: gittinsIndex(world.prior, { s: 0, f: 0 }, left),
      of: (arm) => gittinsIndex(world.prior, arm, left),
    })),
  "empirical-gittins"(world) {
    let [due, indices] = [0];
    byLeastIndex(world, (left) => {
      if (world.time < due) return indices;
      due = world.time + Math.min(world.time / 8, left / 4);
      return (indices = learntIndices(world.arms, left, world.n));
    });
  },
  "epsilon-greedy"(world, { subsample, epsilon }) {
    let [time, exploring] = [];
    byIndex(world, subsample, (mean) => {
      if (time !== world.time) [time, exploring] = [world.time, world.random() < epsilon];
      return exploring ? 0 : mean;
    });
  },
  "kl-ucb": (world, { subsample }) =>
    byIndex(world, subsample, (mean, pulls) => klBound(mean, Math.log(world.time) / pulls)),
  ucb1: (world, { subsample }) =>
    byIndex(world, subsample, (mean, pulls) => mean + Math.sqrt((2 * Math.log(world.time)) / pulls)),
  "ucb-f": (world, { subsample }) =>
    byIndex(world, subsample, (mean, pulls) => {
      const exploration = world.time > 1 ? 2 * Math.log(10 * Math.log(world.time)) : 0;
      return mean + Math.sqrt((2 * mean * (1 - mean) * exploration) / pulls) + (3 * exploration) / pulls;
    }),
  "ab-test"(world, { subsample, trials }) {
    world.keep(bestOf(world, takeTurns(world, subsample, trials))[0]);
  },
  "successive-halving"(world, { subsample, trials }) {
    const share = (arms) => arms * Math.max(1, Math.floor(trials / (arms * Math.ceil(Math.log2(subsample)))));
    let arms = takeTurns(world, subsample, subsample > 1 ? share(subsample) : 1);
    while ((arms = bestOf(world, arms).slice(0, Math.ceil(arms.length / 2))).length > 1)
      takeTurns(world, arms.length, share(arms.length), arms);
    world.keep(arms[0]);
  },
  thompson(world, { subsample }) {
    const { type, a, b, min = 0, max = 1 } = world.prior;
    const shapes = type === "beta" && min === 0 && max === 1 ? [a, b] : [1, 1];
    byIndex(world, subsample, (_, __, { s, f }) => beta(world.random, shapes[0] + s, shapes[1] + f), false);
  },
};

/** The failures of each replicate. `strategy` has its type and the values used. */
function takeTurns(world, count, trials, arms = []) {
  for (let trial = 0; trial < trials; trial++) world.pull((arms[trial % count] ??= world.fresh()));
  return arms;
}

/** The highest success rate first, and ties in random order. */
const bestOf = (world, arms) =>
  arms
    .map((arm) => [arm.s / (arm.s + arm.f), world.random(), arm])
    .sort((one, other) => other[0] - one[0] || one[1] - other[1])
    .map(([, , arm]) => arm);

export const judge = (...args) => judgeReplicates(...args).map(({ failures }) => failures);

export function judgeReplicates({ prior, horizon, strategy, arms = Infinity }, replicates, seed = 1) {
  const random = judgeRandom(seed);
  return Array.from({ length: replicates }, () => {
    const world = new World(random, prior, horizon, arms);
    try {
      rules[strategy.type](world, strategy);
    } catch (error) {
      if (error !== ended) throw error;
    }
    const { failures, searchFailures = failures } = world;
    const armsUsed = world.arms.filter(({ s, f }) => s + f > 0).length;
    return { failures, armsUsed, searchFailures, committedFailures: failures - searchFailures };
  });
}
