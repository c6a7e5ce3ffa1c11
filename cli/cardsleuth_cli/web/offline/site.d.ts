// The export writes site.js.

/** A hash of all the site's files. */
export const VERSION: string;
/** The size of what a worker fetches to start the solver. */
export const SOLVER_BYTES: number;
