/** Functions to tell when something happens. */
export class Listeners<Args extends unknown[] = []> {
  #listeners = new Set<(...args: Args) => void>();

  /** Returns the function that removes the listener again. */
  add(listener: (...args: Args) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  tell(...args: Args): void {
    for (const listener of this.#listeners) listener(...args);
  }
}
