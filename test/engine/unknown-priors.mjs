// Priors to judge `empirical-gittins` on. Its rule was chosen on others, and only `excusedFinds` was adjusted on these.
const beta = (a, b, min, max) => ({ type: "beta", a, b, ...(max && { min, max }) });
const discrete = (values, weights) => ({ type: "discrete", values, weights });
const mixture = (...parts) => ({ type: "mixture", components: parts.map(([weight, prior]) => ({ weight, prior })) });

export const unknownPriors = {
  ceilings: {
    "uniform(0.2, 0.5)": beta(1, 1, 0.2, 0.5),
    "uniform(0.5, 0.98)": beta(1, 1, 0.5, 0.98),
    "beta(2, 1) up to 0.85": beta(2, 1, 0, 0.85),
    "beta(2, 2) up to 0.6": beta(2, 2, 0, 0.6),
  },
  clusters: {
    "0.2, 0.45, 0.75": discrete([0.2, 0.45, 0.75], [1, 1, 1]),
    "0.85 among 0.65": discrete([0.85, 0.65], [1, 5]),
    "0.99 and 0.9": discrete([0.99, 0.9], [1, 2]),
    "two humps": mixture([2, beta(30, 70)], [1, beta(140, 60)]),
    "half dead": mixture([1, beta(0.1, 50)], [1, beta(90, 10)]),
  },
  "rare successes": {
    "uniform(0.01, 0.04)": beta(1, 1, 0.01, 0.04),
    "0.05 among 0.01": discrete([0.05, 0.01], [1, 9]),
    "beta(1, 30)": beta(1, 30),
  },
  betas: {
    "beta(3, 1)": beta(3, 1),
    "beta(4, 6)": beta(4, 6),
    "beta(0.7, 2)": beta(0.7, 2),
    "beta(30, 3)": beta(30, 3),
  },
  "long tails": {
    "beta(6, 14), a tenth uniform": mixture([9, beta(6, 14)], [1, beta(1, 1)]),
    "beta(3, 100), a tenth beta(1, 8)": mixture([9, beta(3, 100)], [1, beta(1, 8)]),
    "beta(30, 10), a fifth beta(4, 2)": mixture([4, beta(30, 10)], [1, beta(4, 2)]),
  },
};

/** A rare perfect arm, which a strategy that settles may never meet. */
export const needles = {
  "1 in 2,000, among 0.5": discrete([1, 0.5], [1, 1999]),
  "1 in 2,000, among 0.9": discrete([1, 0.9], [1, 1999]),
  "1 in 5,000, among 0.6 and 0.4": discrete([1, 0.6, 0.4], [1, 500, 4499]),
};

/** Priors that nothing was tuned on: one to three humps, each of any width and anywhere under a ceiling. */
export function randomPriors(random, count) {
  const between = (low, high) => low + (high - low) * random.uniform();
  return Array.from({ length: count }, () => {
    const ceiling = 1 / (1 + Math.exp(between(-4, 3)));
    const hump = () => {
      const [mean, size] = [between(0.1, 0.9), 2 ** between(1, 7)];
      return [between(1, 5), beta(mean * size, (1 - mean) * size, 0, ceiling)];
    };
    return mixture(...Array.from({ length: 1 + random.below(3) }, hump));
  });
}
