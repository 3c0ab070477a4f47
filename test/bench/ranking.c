// What the strategies that rank arms are measured against: every arm scored at every trial, in optimised C.
//
//   ranking greedy|ucb1|thompson A B HORIZON REPLICATES ARMS
//
// Prints the same three figures as baseline.c.
#include "common.h"

typedef enum { GREEDY, UCB1, THOMPSON } Strategy;

// The gamma laws of an arm's posterior are worked out only when its record changes.
typedef struct {
  double chance, successes, pulls, mean, spread;
  Gamma good, bad;
} Arm;

INLINE double draw_beta(Generator *g, const Gamma *good, const Gamma *bad) {
  double x = draw_gamma(g, good);
  return x / (x + draw_gamma(g, bad));
}

// One of the highest scores, at random.
INLINE long choose(Generator *g, Strategy strategy, const Arm *arms, long count, long time, long *leaders) {
  double highest = -1, reach = strategy == UCB1 ? sqrt(2 * log(time)) : 0;
  long tied = 0;
  for (long i = 0; i < count; i++) {
    const Arm *arm = &arms[i];
    double score = strategy == THOMPSON ? draw_beta(g, &arm->good, &arm->bad)
                   : strategy == UCB1   ? arm->mean + reach * arm->spread
                                        : arm->mean;
    if (score < highest) continue;
    if (score > highest) highest = score, tied = 0;
    leaders[tied++] = i;
  }
  return leaders[tied > 1 ? (long)(unit(g) * tied) : 0];
}

INLINE long play(Generator *g, Strategy strategy, double a, double b, long n, Arm *arms, long count, long *leaders) {
  Arm fresh = {.good = gamma_of(a), .bad = gamma_of(b)};
  for (long i = 0; i < count; i++) arms[i] = fresh, arms[i].chance = draw_beta(g, &fresh.good, &fresh.bad);
  long failures = 0;
  for (long time = 0; time < n; time++) {
    Arm *arm = &arms[strategy != THOMPSON && time < count ? time : choose(g, strategy, arms, count, time, leaders)];
    int success = unit(g) < arm->chance;
    failures += !success;
    arm->successes += success;
    arm->mean = arm->successes / ++arm->pulls;
    if (strategy == UCB1) arm->spread = 1 / sqrt(arm->pulls);
    if (strategy != THOMPSON) continue;
    if (success) arm->good = gamma_of(a + arm->successes);
    else arm->bad = gamma_of(b + arm->pulls - arm->successes);
  }
  return failures;
}

int main(int count, char **words) {
  if (count != 7) return 2;
  const char *strategy = words[1];
  double a = atof(words[2]), b = atof(words[3]), sum = 0, squares = 0;
  long n = atol(words[4]), replicates = atol(words[5]), k = atol(words[6]), *leaders = calloc(k, sizeof *leaders);
  Arm *arms = calloc(k, sizeof *arms);
  Generator g = SEED;

  clock_t started = clock();
  if (IS("greedy")) REPEAT(play(&g, GREEDY, a, b, n, arms, k, leaders))
  else if (IS("ucb1")) REPEAT(play(&g, UCB1, a, b, n, arms, k, leaders))
  else if (IS("thompson")) REPEAT(play(&g, THOMPSON, a, b, n, arms, k, leaders))
  else return 2;
  report(started, sum, squares, replicates, n);
  return 0;
}
