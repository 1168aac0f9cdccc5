/** Why a step cannot be attempted here. Reading finds some, and a step's failure tells the rest. */
import type { Obstacle } from "../steps/types.ts";

const EDIT_STEPS = "Write the steps to a file with --write-steps, edit it, and give it back with --steps.";

export const OBSTACLES = {
  gpu: (): Obstacle => ({
    kind: "needs-gpu",
    fault: "sandbox",
    message: "It needs a GPU, and the sandbox has none.",
    fix: null,
  }),
  licence: (product: string): Obstacle => ({
    kind: "needs-licence",
    fault: "machine",
    subject: product,
    message: `It needs ${product}, which takes a licence.`,
    fix: {
      Stata: "If you have Stata, name its program with --stata PATH.",
      MATLAB: "If you have MATLAB, name its program with --matlab PATH. Or try --octave.",
    }[product] ?? null,
  }),
  network: (host?: string): Obstacle => ({
    kind: "needs-network",
    fault: "sandbox",
    subject: host ?? null,
    message: `It needs ${host ?? "the network"}, which the sandbox does not let it reach.`,
    fix: `If you trust the package with it, give --allow-net ${host ?? "HOST"}.`,
  }),
  otherMachines: (command: string): Obstacle => ({
    kind: "needs-other-machines",
    fault: "sandbox",
    subject: command,
    message: `It works on other machines, with \`${command}\`, and the sandbox reaches none.`,
    fix: null,
  }),
  submodule: (folder: string): Obstacle => ({
    kind: "needs-download",
    fault: "machine",
    subject: folder,
    message: `It needs ${folder}/, a submodule whose files are not in this copy.`,
    fix: "Clone the package with --recurse-submodules, and run that.",
  }),
  data: (path: string, isRestricted: boolean): Obstacle => ({
    kind: isRestricted ? "restricted-data" : "needs-download",
    fault: "machine",
    subject: path,
    message: `It reads ${path}, which the docs say ${isRestricted ? "is withheld" : "to download"}.`,
    fix: "If you have the file, put it in a copy of the package, and run that.",
  }),
  unfilled: (standIn?: string): Obstacle => ({
    kind: "unfilled-value",
    fault: "unknown",
    subject: standIn ?? null,
    message: `The command leaves ${standIn ?? "a value"} for the reader to fill in.`,
    fix: EDIT_STEPS,
  }),
  tool: (name: string): Obstacle => ({
    kind: "missing-tool",
    fault: "machine",
    subject: name,
    message: `It needs ${name}, which is not installed here.`,
    fix: `Install ${name} for all users, as the sandbox sees only the system's programs.`,
  }),
  display: (): Obstacle => ({
    kind: "needs-display",
    fault: "sandbox",
    message: "It opens a window, and the sandbox has no display.",
    fix: null,
  }),
  keyboard: (): Obstacle => ({
    kind: "needs-keyboard",
    fault: "sandbox",
    message: "It waits for someone to type an answer.",
    fix: `Pipe the answer into the command. ${EDIT_STEPS}`,
  }),
  earlierStep: (path: string, step: number, isSure: boolean): Obstacle => ({
    kind: "needs-earlier-step",
    fault: "unknown",
    subject: path,
    message: `It needs ${path}, which is not shipped, and step ${step} ${
      isSure ? "did not get to write it" : "may be meant to write it, but did not finish"
    }.`,
    fix: null,
  }),
  skipped: (reason: string): Obstacle => ({
    kind: "skipped",
    fault: "unknown",
    message: `The steps file skips it: ${reason.replace(/\.$/, "")}.`,
    fix: null,
  }),
};
