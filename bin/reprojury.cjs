#!/usr/bin/env node
// Starts reprojury under the Deno that npm installed beside it, or else under the one on PATH.
"use strict";
const { spawn } = require("node:child_process");
const { existsSync } = require("node:fs");
const { constants } = require("node:os");
const { dirname, join } = require("node:path");
const process = require("node:process");
const { isatty } = require("node:tty");

const EXIT_CANNOT_START = 70;
const project = join(__dirname, "..");

function denoCommand() {
  try {
    const launcher = require.resolve("deno/bin.cjs");
    // The launcher puts the program beside itself on first use. Going through it again would cost a second Node.
    const program = join(dirname(launcher), process.platform === "win32" ? "deno.exe" : "deno");
    return existsSync(program) ? [program] : [process.execPath, launcher];
  } catch {
    return ["deno"];
  }
}

const [command, ...commandArguments] = denoCommand();
const flags = ["--quiet", "--allow-all", "--frozen", "--config", join(project, "deno.json")];
const child = spawn(
  command,
  [...commandArguments, "run", ...flags, join(project, "cli", "main.ts"), ...process.argv.slice(2)],
  // INIT_CWD would be some npm script's folder here, and relative paths must start from this one.
  { stdio: "inherit", env: { ...process.env, INIT_CWD: process.cwd() } },
);

// A terminal sends Ctrl-C to the child as well. Either way, wait for it to save its work.
process.on("SIGINT", () => isatty(0) || isatty(2) || child.kill("SIGINT"));
for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));

child.on("error", (error) => {
  console.error(`reprojury: cannot start Deno (${error.message}). Install it with: npm install --global deno`);
  process.exit(EXIT_CANNOT_START);
});
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
