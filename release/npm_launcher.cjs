#!/usr/bin/env node
// The npm package's `tagalong` command. It is JavaScript because Node has to run it.
const { spawn } = require("node:child_process");
const { join } = require("node:path");
const process = require("node:process");

// Finds the binary even when npm has skipped the `deno` package's install script.
const deno = require("deno/install_api.cjs").runInstall();
const inPackage = (file) => join(__dirname, "..", file);
const args = ["run", "-Aq", "--config", inPackage("deno.json"), inPackage("main.ts")];
const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1" };

const child = spawn(deno, [...args, ...process.argv.slice(2)], { stdio: "inherit", env });
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code) => process.exit(code ?? 1));
