// deno task bench [SUITE…] [-- COMMAND…]: each file in suites/, or the named ones.
const divider = Deno.args.includes("--") ? Deno.args.indexOf("--") : Deno.args.length;
const [chosen, rest] = [Deno.args.slice(0, divider), Deno.args.slice(divider)];

const suites = [...Deno.readDirSync(new URL("suites", import.meta.url))]
  .map(({ name }) => name.replace(/\.ts$/, ""))
  .filter((name) => !chosen.length || chosen.includes(name))
  .sort();

if (suites.length === 1) {
  const [name] = suites;
  console.log(
    `\n### ${name}\n\n| Measure | Tagalong | Beside | Ratio | Target |\n|---|---|---|---|---|`,
  );
  const { default: run } = await import(`./suites/${name}.ts`);
  await run({ peer: rest.length ? rest.slice(1) : undefined });
  Deno.exit(0);
}

// A process each, so that no suite runs in the heap that another left behind.
for (const name of suites) {
  const args = ["run", "-A", import.meta.filename, name, ...rest];
  const { code } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  if (code) Deno.exit(code);
}
