/** Starts and stops the games that the player has configured. */
export type Launcher = object;
