export const maxHorizon = 1e10;
export const maxArms = 1e7;
/** For what can only be played one trial at a time. */
export const maxSteppedHorizon = 1e7;
/** Past this, an exact rate or the lower bound would need too much memory, whatever the time. */
export const maxExactHorizon = 1_390_000;
export const minShape = 0.001;
export const maxShape = 1e6;
