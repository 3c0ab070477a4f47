export const maxHorizon = 1e10;
export const maxArms = 1e7;
/** The longest horizon that is played one trial at a time. */
export const maxSteppedHorizon = 1e7;
/** The most awaited arms or trials that a simulated ledger keeps, for the sake of memory. */
export const maxInFlight = 1e6;
/** Past this, a table with an entry for each trial would need too much memory, whatever the time. */
export const maxExactHorizon = 1_390_000;
/** Past this, the lower bound has one price for all trials, since a price for each costs about n². */
export const maxPricedHorizon = 3000;
/** Past this, the exact rates that need no such table are the quicker ones. */
export const shortHorizon = 10_000;
export const minShape = 0.001;
export const maxShape = 1e6;
