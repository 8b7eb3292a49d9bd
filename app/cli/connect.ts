export default function notBuilt(): never {
  throw new Error("This subcommand is not built yet.");
}
