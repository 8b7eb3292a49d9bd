/** What outlives the process, by name. Each value carries its own `format` number. */
export interface Store {
  /** Undefined if nothing was stored. Throws rather than pass off a damaged file as empty. */
  read(name: string): unknown;
  /** Replaces the value whole or not at all. Throws a `storage` error if it cannot. */
  write(name: string, value: { format: number } & Record<string, unknown>): void;
}
