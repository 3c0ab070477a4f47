export class Complex {
  constructor(
    readonly re: number,
    readonly im = 0,
  ) {}

  plus({ re, im }: Complex): Complex {
    return new Complex(this.re + re, this.im + im);
  }

  minus({ re, im }: Complex): Complex {
    return new Complex(this.re - re, this.im - im);
  }

  times({ re, im }: Complex): Complex {
    return new Complex(this.re * re - this.im * im, this.re * im + this.im * re);
  }

  over({ re, im }: Complex): Complex {
    return this.times(new Complex(re, -im)).scaled(1 / (re * re + im * im));
  }

  scaled(factor: number): Complex {
    return new Complex(factor * this.re, factor * this.im);
  }

  exp(): Complex {
    return new Complex(Math.cos(this.im), Math.sin(this.im)).scaled(Math.exp(this.re));
  }

  /** e^x − 1, with all its digits for a small x. */
  expm1(): Complex {
    const { re, im } = this;
    return new Complex(Math.expm1(re) * Math.cos(im) - 2 * Math.sin(im / 2) ** 2, Math.exp(re) * Math.sin(im));
  }

  /** ln(1 + x), likewise. */
  log1p(): Complex {
    const { re, im } = this;
    return new Complex(Math.log1p(Math.max(-1, re * (2 + re) + im * im)) / 2, Math.atan2(im, 1 + re));
  }
}
