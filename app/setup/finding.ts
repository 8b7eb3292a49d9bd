/** One line of `doctor` or `check-mod`. */
export interface Finding {
  verdict: "ok" | "note" | "fail";
  subject: string;
  text: string;
  fix?: string;
}

/** A fix that names the dashboard's button first, since most players have no terminal. */
export function press(button: string, command: string): string {
  return `Press ${button} in the dashboard, or run \`tagalong ${command}\`.`;
}
