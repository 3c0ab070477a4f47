// Rounding that forgives floating point: 9.999999999999998 does not floor to 9.
const slack = 1e-12;

export const roundUp = (x: number): number => Math.ceil(x * (1 - slack));
export const roundDown = (x: number): number => Math.floor(x * (1 + slack));
export const clamp = (x: number, least: number, most: number): number => Math.min(most, Math.max(least, x));
