// What the benchmark measures against: every trial simulated, in optimised C.
//
//   baseline STRATEGY A B HORIZON REPLICATES [PARAMETER...]
//
// Prints the mean failure rate on a beta(A, B) prior, its standard error, and CPU nanoseconds per replicate.
#include "common.h"

static Gamma gammas[2];
static int is_uniform;

// An arm is its success chance times 2^64, so that a trial is one comparison of integers.
typedef uint64_t Arm;

INLINE Arm new_arm(Generator *g) {
  if (is_uniform) return bits(g);
  double x = draw_gamma(g, &gammas[0]), y = draw_gamma(g, &gammas[1]);
  return (uint64_t)(int64_t)(x / (x + y) * 0x1.fffffffffffffp62) << 1;
}

INLINE int fails(Generator *g, Arm arm) { return bits(g) >= arm; }

INLINE long stay(Generator *g, Arm arm, long trials) {
  long failures = 0;
  for (; trials > 0; trials--) failures += fails(g, arm);
  return failures;
}

// Each arm until it fails. A run of `run`, `arms` failures or a failure from trial `trials` on ends the search.
INLINE long scan(Generator *g, long n, long run, long arms, long trials, int recalls) {
  long failures = 0, longest = -1, t = 0;
  Arm best = 0;
  for (;;) {
    Arm arm = new_arm(g);
    long start = t, limit = run < n - t ? t + run : n;
    while (t < limit && !fails(g, arm)) t++;
    if (t == limit) return failures + stay(g, arm, n - t);
    t++, failures++;
    if (!recalls) continue;
    if (t - start > longest) longest = t - start, best = arm;
    if (failures == arms || t >= trials) return failures + stay(g, best, n - t);
  }
}

// At its f-th failure, an arm with fewer than needs[f] successes is dropped.
INLINE long threshold(Generator *g, long n, const long *needs) {
  long failures = 0, own = 0, start = 0;
  Arm arm = new_arm(g);
  for (long t = 1; t <= n; t++) {
    if (!fails(g, arm)) continue;
    failures++, own++;
    if (t - start - own < needs[own]) own = 0, start = t, arm = new_arm(g);
  }
  return failures;
}

INLINE long streaks(Generator *g, long n) {
  long failures = 0;
  for (long fatal = 1; n > 0; fatal++) {
    Arm arm = new_arm(g);
    for (long streak = 0; streak < fatal && n > 0; n--) {
      long failed = fails(g, arm);
      failures += failed;
      streak = (streak + 1) & -failed;
    }
  }
  return failures;
}

static int within_target(long s, long f, long n, double target) {
  double c = fmax(1, log(log(n))), x = (double)f / (s + f);
  return fmax(x / c, x - c * sqrt(x * (1 - x) / (s + f))) <= target;
}

static long *needs_of(const char *strategy, long n, const double *values) {
  long *needs = calloc(n + 1, sizeof *needs);
  for (long f = 1, s = 0; f <= n; f++) {
    if (IS("k-failure")) s = f < values[0] ? 0 : n;
    else if (IS("beta-rate")) s = (long)ceil(f / values[0] - 1e-9) - f;
    else if (IS("two-target")) s = f < values[0] ? values[1] : values[2];
    else if (IS("cbt")) while (s < n && !within_target(s, f, n, values[0])) s++;
    else exit(2);
    needs[f] = s;
  }
  return needs;
}

int main(int count, char **words) {
  if (count < 6) return 2;
  const char *strategy = words[1];
  double a = atof(words[2]), b = atof(words[3]), values[3] = {0}, sum = 0, squares = 0;
  long n = atol(words[4]), replicates = atol(words[5]), never = 2 * n + 1;
  for (int i = 6; i < count && i < 9; i++) values[i - 6] = atof(words[i]);
  gammas[0] = gamma_of(a), gammas[1] = gamma_of(b), is_uniform = a == 1 && b == 1;
  long m = values[0], *needs = NULL;
  if (!IS("m-run") && !IS("n-learning") && !IS("non-recalling-m-run") && !IS("i-i")) needs = needs_of(strategy, n, values);
  Generator g = SEED;

  clock_t started = clock();
  if (IS("m-run")) REPEAT(scan(&g, n, m, m, never, 1))
  else if (IS("n-learning")) REPEAT(scan(&g, n, never, never, m, 1))
  else if (IS("non-recalling-m-run")) REPEAT(scan(&g, n, m, never, never, 0))
  else if (IS("k-failure") && m == 1) REPEAT(scan(&g, n, never, never, never, 0))
  else if (IS("i-i")) REPEAT(streaks(&g, n))
  else REPEAT(threshold(&g, n, needs))
  report(started, sum, squares, replicates, n);
  return 0;
}
