const batchSize = 512;
/** A stream that is restarted often would waste most of a whole batch. */
const shortBatchSize = 64;

/** xoshiro128++ (Blackman and Vigna), made in batches so that its state stays in registers. */
export class Random {
  private readonly state = Int32Array.of(0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344);
  /** What `state` was before this batch was made. */
  private readonly before = new Int32Array(4);
  readonly words = new Int32Array(batchSize);
  private used = batchSize;
  /** Where in `words` a batch begins. */
  private first = 0;

  /** Any whole numbers. They are mixed, so that near seeds give unrelated streams. */
  constructor(...seeds: number[]) {
    for (const part of seeds.flatMap((seed) => [seed | 0, Math.floor(seed / 2 ** 32) | 0])) {
      for (let i = 0; i < 8; i++) this.state[i & 3] += mix(this.state[(i + 3) & 3] ^ part);
    }
  }

  /** One that goes on from where another was saved. */
  static restored([a, b, c, d, used]: number[]): Random {
    const random = new Random();
    random.state.set([a, b, c, d]);
    random.refill();
    random.used = used;
    return random;
  }

  /** Starts the stream with this number, of those of a seed of four words. It is quick, but cannot be saved. */
  restart(seed: number[], stream: number): this {
    const mixed = mix(mix(stream | 0) ^ (stream / 2 ** 32));
    for (let i = 0; i < 4; i++) this.state[i] = mix(seed[i] ^ mixed);
    this.first = batchSize - shortBatchSize;
    this.used = batchSize;
    return this;
  }

  /** Four signed words of state, and how many of the numbers that follow from them have been used, from 0 to 511. */
  save(): number[] {
    return this.used === batchSize ? [...this.state, 0] : [...this.before, this.used];
  }

  /** 32 random bits, as a signed integer. */
  word(): number {
    if (this.used === batchSize) this.refill();
    return this.words[this.used++];
  }

  /** Sets aside a few of `words`, to be read before the next draw, and returns the place of the first. */
  reserve(count: number): number {
    if (this.used + count > batchSize) this.refill();
    return (this.used += count) - count;
  }

  /** Strictly between 0 and 1, to 52 bits. */
  uniform(): number {
    return ((this.word() >>> 6) * 2 ** 26 + (this.word() >>> 6) + 0.5) * 2 ** -52;
  }

  /** The same to 32 bits, which is enough to accept or reject a candidate. */
  coarse(): number {
    return this.word() * 2 ** -32 + (0.5 + 2 ** -33);
  }

  /** True with this chance. A second word is drawn only when the first cannot tell. */
  happens(chance: number): boolean {
    const margin = chance - this.coarse();
    return Math.abs(margin) >= 2 ** -33 ? margin > 0 : margin * 2 ** 32 + 0.5 > this.uniform();
  }

  /** A whole number from 0 to count − 1. */
  below(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  private refill(): void {
    const { state, words } = this;
    this.before.set(state);
    let a = state[0];
    let b = state[1];
    let c = state[2];
    let d = state[3];
    for (let i = this.first; i < batchSize; i++) {
      const sum = (a + d) | 0;
      words[i] = ((sum << 7) | (sum >>> 25)) + a;
      const shifted = b << 9;
      c ^= a;
      d ^= b;
      b ^= c;
      a ^= d;
      c ^= shifted;
      d = (d << 11) | (d >>> 21);
    }
    state[0] = a;
    state[1] = b;
    state[2] = c;
    state[3] = d;
    this.used = this.first;
  }
}

/** MurmurHash3's finaliser. */
function mix(x: number): number {
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return x ^ (x >>> 16);
}
