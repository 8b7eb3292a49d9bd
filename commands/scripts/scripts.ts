/** Runs and saves scripts. */
export type Scripts = object;
