// The judge's Gittins indices, by plain dynamic programs and plain searches. It imports nothing of the engine.

/** The least E[failures]/E[pulls]. `failureChance` takes the further successes and failures. */
export function exactIndex(failureChance, left) {
  for (let price = failureChance(0, 0); ;) {
    const [failures, pulls] = [new Float64Array(left + 1), new Float64Array(left + 1)];
    for (let made = left - 1; made >= 0; made--) {
      for (let f = 0; f <= made; f++) {
        // A record that the prior rules out has no chance, and is never reached.
        const q = failureChance(made - f, f) || 0;
        failures[f] = q + (1 - q) * failures[f] + q * failures[f + 1];
        pulls[f] = 1 + (1 - q) * pulls[f] + q * pulls[f + 1];
        if (made > 0 && failures[f] > price * pulls[f]) failures[f] = pulls[f] = 0;
      }
    }
    if (failures[0] / pulls[0] > price - 1e-9) return price;
    price = failures[0] / pulls[0];
  }
}

const logit = (q) => Math.log(q / (1 - q));
const betaLogit = (a, b, left) => logit(exactIndex((s, f) => (b + f) / (a + b + s + f), left));

/** Of the shapes exp(x) and exp(y), given the arms' records. */
function logPosterior(arms, x, y) {
  const [a, b] = [Math.exp(x), Math.exp(y)];
  let likelihood = 1;
  for (const { s, f } of arms) {
    for (let i = 0; i < s + f; i++) likelihood *= (i < s ? a + i : b + i - s) / (a + b + i);
  }
  return Math.log(likelihood) - ((x - y) / 4) ** 2 / 2 - (Math.log((2 * a * b) / (a + b)) / 0.8) ** 2 / 2;
}

function peakOf(height) {
  let [x, y, best] = [0, 0, height(0, 0)];
  for (let step = 0.5; step > 0.02;) {
    const before = best;
    for (const [dx, dy] of [
      [step, 0],
      [-step, 0],
      [0, step],
      [0, -step],
    ]) {
      const there = height(x + dx, y + dy);
      if (there > best) [x, y, best] = [x + dx, y + dy, there];
    }
    if (best === before) step /= 2;
  }
  return [x, y];
}

/** The indices of `empirical-gittins`, as logits. */
export function learntIndices(arms, left, n) {
  const [x, y] = peakOf((x, y) => logPosterior(arms, x, y));
  const [a, b, h] = [Math.exp(x), Math.exp(y), 0.05];
  const at = (i, j) => logPosterior(arms, x + i * h, y + j * h) / h ** 2;
  const [xx, yy] = [2 * at(0, 0) - at(1, 0) - at(-1, 0), 2 * at(0, 0) - at(0, 1) - at(0, -1)];
  const xy = (at(1, -1) + at(-1, 1) - at(1, 1) - at(-1, -1)) / 4;
  const searching = Math.max(1, left / doubtOf(arms, a, b, n));
  // The index has a meaning only at whole numbers of trials, and is taken between them.
  const freshAt = (a, b) => {
    const [below, share] = [Math.floor(searching), searching % 1];
    return (1 - share) * betaLogit(a, b, below) + (share && share * betaLogit(a, b, below + 1));
  };
  const centre = freshAt(a, b);
  const byX = (freshAt(a * Math.exp(h), b) - centre) / h;
  const byY = (freshAt(a, b * Math.exp(h)) - centre) / h;
  const deviation = Math.sqrt((yy * byX ** 2 - 2 * xy * byX * byY + xx * byY ** 2) / (xx * yy - xy ** 2));
  const fresh = centre - (left / n) ** 2 * deviation;
  const rise = Math.max(0, fresh - betaLogit(a, b, left));

  const known = {};
  return { fresh, of: ({ s, f }) => (known[s * 1000 + f] ??= betaLogit(a + s, b + f, left) + (rise * a) / (a + s)) };
}

/** By how many times the trials left are cut for a fresh arm, when the search has not found what the beta promised. */
function doubtOf(arms, a, b, n) {
  const proven = ({ s, f }) => Math.log((b + f) / (a + s)) + Math.sqrt(1 / (a + s + 0.5) + 1 / (b + f + 0.5));
  const best = Math.min(Math.log(b / a), ...arms.map(proven));
  const q = 1 / (1 + Math.exp(-best));
  const cost = arms.reduce((sum, { s, f }) => sum + Math.max(-3, Math.min(3, f - q * (s + f))), 0);
  if (cost <= 0) return 1;
  let trials = 1;
  while (trials < n && betaLogit(a, b, trials) > best) trials++;
  const oneFind = Math.max(
    (trials * q * (1 - q)) / (1 + Math.abs(b * (1 - q) - a * q)),
    0.6 * Math.sqrt(n * q * (1 - q)),
  );
  return 1 + Math.min((cost / oneFind / Math.max(2.1, Math.log(n) / 3.8)) ** 5, (arms.length / 10) ** 4);
}
