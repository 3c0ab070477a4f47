import FFT from "fft.js";
import { TooCostly, type Budget } from "../../budget";
import { maxExactHorizon } from "../../limits";
import { memoise, once } from "../../numerics/memoise";

/** With room for one transform's input and output, since fresh memory is much of what a short one costs. */
const fftOf = (size: number): { fft: FFT; input: Float64Array; output: Float64Array } => ({
  fft: new FFT(size),
  input: new Float64Array(size),
  output: new Float64Array(2 * size),
});
const smallFft = memoise(fftOf);

/** Complex numbers at a circle's points, real and imaginary parts in turn. */
export type Values = Float64Array;

/**
 * Power series as their values on a circle just inside |z| = 1, where products and quotients are pointwise.
 * The radius damps the terms past `terms` that would wrap around, and coefficients come back good to about 1e-12.
 * Only the lower half of the circle is kept, since the series are real.
 */
export class SeriesTransform {
  readonly points: number;
  private readonly size: number;
  private readonly logRadius: number;
  private readonly fft: FFT;
  private readonly input: Float64Array;
  private readonly output: Float64Array;

  constructor(
    private readonly terms: number,
    private readonly budget: Budget,
  ) {
    if (terms > maxExactHorizon + 1) throw new TooCostly();
    this.size = 2 ** Math.ceil(Math.log2(Math.max(16, 3 * terms)));
    this.points = this.size / 2 + 1;
    this.logRadius = Math.log(1e-16) / (this.size + terms);
    budget.expect(2 * this.transformWork);
    ({ fft: this.fft, input: this.input, output: this.output } = (this.size <= 2 ** 16 ? smallFft : fftOf)(this.size));
  }

  /** What one transform costs, in the units of a `Budget`. */
  get transformWork(): number {
    return 3 * this.size * Math.log2(this.size);
  }

  blank(): Values {
    return new Float64Array(2 * this.points);
  }

  constant(value: number): Values {
    const values = this.blank();
    for (let point = 0; point < this.points; point++) values[2 * point] = value;
    return values;
  }

  /** z itself at a point. */
  at(point: number): [real: number, imaginary: number] {
    const radius = Math.exp(this.logRadius);
    return [radius * this.fft.table[2 * point], radius * this.fft.table[2 * point + 1]];
  }

  /** 1 − z, without the subtraction, which loses digits just where they matter most. */
  readonly oneMinusZ = once((): Values => {
    const values = this.blank();
    const [radius, inset] = [Math.exp(this.logRadius), -Math.expm1(this.logRadius)];
    for (let point = 0; point < this.points; point++) {
      const [cosine, sine] = [this.fft.table[2 * point], this.fft.table[2 * point + 1]];
      values[2 * point] = inset + radius * (cosine > 0 ? (sine * sine) / (1 + cosine) : 1 - cosine);
      values[2 * point + 1] = -radius * sine;
    }
    return values;
  });

  valuesOf(series: Float64Array): Values {
    this.budget.spend(this.transformWork);
    const damped = this.input.fill(0);
    for (let t = 0; t < Math.min(series.length, this.terms); t++) damped[t] = series[t] * Math.exp(t * this.logRadius);
    this.fft.realTransform(this.output, damped);
    return this.output.slice(0, 2 * this.points);
  }

  /** The first `terms` coefficients. */
  seriesOf(values: Values): Float64Array {
    this.budget.spend(this.transformWork);
    // Re + Im of a real series' transform is its Hartley transform, which is its own inverse.
    const { input: hartley, output: back } = this;
    for (let point = 0; point < this.points; point++) {
      hartley[(this.size - point) % this.size] = values[2 * point] + values[2 * point + 1];
      hartley[point] = values[2 * point] - values[2 * point + 1];
    }
    this.fft.realTransform(back, hartley);
    return new Float64Array(this.terms).map(
      (_, t) => ((back[2 * t] - back[2 * t + 1]) / this.size) * Math.exp(-t * this.logRadius),
    );
  }

  /** The sum of the first `terms` coefficients, which is one coefficient over 1 − z. It overwrites the values. */
  totalOf(values: Values): number {
    divide(values, this.oneMinusZ());
    const { size, points, terms, fft } = this;
    this.budget.spend(10 * points);
    let total = 0;
    for (let point = 0, turn = 0; point < points; point++, turn = (turn + terms - 1) % size) {
      const term = values[2 * point] * fft.table[2 * turn] + values[2 * point + 1] * fft.table[2 * turn + 1];
      total += point === 0 || point === points - 1 ? term : 2 * term;
    }
    return (total / size) * Math.exp((1 - terms) * this.logRadius);
  }

  /** 1 − D, where D is the series of the pull at which an arm is dropped, from its chance to last each number of pulls. */
  oneMinusEnding(survival: Float64Array): Values {
    return multiply(this.valuesOf(survival), this.oneMinusZ());
  }
}

/** The product is written over `x`. */
export function multiply(x: Values, y: Values): Values {
  for (let i = 0; i < x.length; i += 2) {
    const real = x[i] * y[i] - x[i + 1] * y[i + 1];
    x[i + 1] = x[i] * y[i + 1] + x[i + 1] * y[i];
    x[i] = real;
  }
  return x;
}

/** The quotient is written over `x`. */
export function divide(x: Values, y: Values): Values {
  for (let i = 0; i < x.length; i += 2) {
    const norm = y[i] * y[i] + y[i + 1] * y[i + 1];
    const real = (x[i] * y[i] + x[i + 1] * y[i + 1]) / norm;
    x[i + 1] = (x[i + 1] * y[i] - x[i] * y[i + 1]) / norm;
    x[i] = real;
  }
  return x;
}

/** x + factor·y is written over `x`. */
export function add(x: Values, y: Values, factor = 1): Values {
  for (let i = 0; i < x.length; i++) x[i] += factor * y[i];
  return x;
}

export const sum = (series: Float64Array): number => series.reduce((total, term) => total + term, 0);
