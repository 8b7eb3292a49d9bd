/** Functions to tell when something happens. */
export class Listeners<Args extends unknown[] = []> {
  #listeners = new Set<(...args: Args) => void>();

  /** Returns the function that removes the listener again. */
  add(listener: (...args: Args) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** A listener that throws is reported, and keeps neither the others nor the teller from going on. */
  tell(...args: Args): void {
    for (const listener of this.#listeners) {
      try {
        listener(...args);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
