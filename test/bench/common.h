// What the baselines in C share: random draws, and the loop over replicates.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define INLINE static inline __attribute__((always_inline))

// xoshiro256+, passed by pointer to a local so that it stays in registers.
typedef struct {
  uint64_t a, b, c, d;
} Generator;

INLINE uint64_t bits(Generator *g) {
  uint64_t out = g->a + g->d, carried = g->b << 17;
  g->c ^= g->a;
  g->d ^= g->b;
  g->b ^= g->c;
  g->a ^= g->d;
  g->c ^= carried;
  g->d = (g->d << 45) | (g->d >> 19);
  return out;
}

INLINE double unit(Generator *g) { return (int64_t)(bits(g) >> 11) * 0x1p-53; }

// Marsaglia and Tsang's gamma sampler, with its constants worked out once, on polar normals.
typedef struct {
  double d, c, boost;
} Gamma;

static double next_normal = NAN;

static Gamma gamma_of(double shape) {
  double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
  return (Gamma){d, 1 / (3 * sqrt(d)), shape < 1 ? 1 / shape : 0};
}

INLINE double gaussian(Generator *g) {
  double x = next_normal, y, square;
  next_normal = NAN;
  if (!isnan(x)) return x;
  do {
    x = 2 * unit(g) - 1;
    y = 2 * unit(g) - 1;
    square = x * x + y * y;
  } while (square >= 1 || square == 0);
  double stretch = sqrt(-2 * log(square) / square);
  next_normal = y * stretch;
  return x * stretch;
}

INLINE double draw_gamma(Generator *g, const Gamma *law) {
  for (;;) {
    double z = gaussian(g), root = 1 + law->c * z, cube = root * root * root, u = unit(g);
    if (root > 0 && (u < 1 - 0.0331 * (z * z) * (z * z) || log(u) < z * z / 2 + law->d * (1 - cube + log(cube))))
      return law->d * cube * (law->boost ? pow(unit(g), law->boost) : 1);
  }
}

#define SEED {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1}
#define IS(name) (strcmp(strategy, name) == 0)

#define REPEAT(play)                          \
  for (long i = 0; i < replicates; i++) {     \
    double failures = play;                   \
    sum += failures;                          \
    squares += failures * failures;           \
  }

static void report(clock_t started, double sum, double squares, long replicates, long n) {
  double nanoseconds = 1e9 * (clock() - started) / CLOCKS_PER_SEC, mean = sum / replicates;
  printf("%.9g %.9g %.6g\n", mean / n, sqrt((squares / replicates - mean * mean) / replicates) / n, nanoseconds / replicates);
}
