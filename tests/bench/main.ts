// deno task bench [SUITE…] [-- COMMAND…]: each file in suites/, or the named ones.
const divider = Deno.args.indexOf("--");
const chosen = divider < 0 ? Deno.args : Deno.args.slice(0, divider);
const peer = divider < 0 ? undefined : Deno.args.slice(divider + 1);

const suites = [...Deno.readDirSync(new URL("suites", import.meta.url))]
  .map(({ name }) => name.replace(/\.ts$/, ""))
  .filter((name) => !chosen.length || chosen.includes(name))
  .sort();

for (const name of suites) {
  console.log(
    `\n### ${name}\n\n| Measure | Tagalong | Beside | Ratio | Target |\n|---|---|---|---|---|`,
  );
  const { default: run } = await import(`./suites/${name}.ts`);
  await run({ peer });
}
Deno.exit(0);
