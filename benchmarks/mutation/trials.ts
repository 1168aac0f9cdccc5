import { InputError } from "../../core/system/errors.ts";
import type { Outcome } from "../../core/model/finding.ts";
import { locateSource } from "../../core/package/source.ts";
import { startAgent } from "../../core/sandbox/agent-process.ts";
import { grantOnly } from "../../core/sandbox/grants.ts";
import type { AssessorCalls, Leans } from "./assessor.ts";
import { BREAKING } from "./breaking.ts";
import { Files } from "./files.ts";
import { HARMLESS } from "./harmless.ts";
import type { Mutation } from "./mutation.ts";
import { Workspace } from "./workspace.ts";

export const MUTATIONS: readonly Mutation[] = [...BREAKING, ...HARMLESS];

/** A verdict that a mutation should have changed and did not, or changed and should not have. */
export interface Fault {
  kind: "missed" | "side effect";
  criterion: string;
  before: Outcome;
  after: Outcome;
  reason: string;
}

/** One mutation of one package. */
export interface Trial {
  mutation: string;
  edited: string[];
  faults: Fault[];
}

export function selectMutations(ids: string[] | undefined): readonly Mutation[] {
  const known = MUTATIONS.map(({ id }) => id);
  const unknown = ids?.find((id) => !known.includes(id));
  if (unknown) throw new InputError(`No mutation is named "${unknown}". They are ${known.join(", ")}.`);
  return MUTATIONS.filter(({ id }) => ids?.includes(id) ?? true);
}

/** Tries each mutation that fits the package in the folder `source`. */
export async function mutatePackage(
  source: string,
  mutations: readonly Mutation[],
  onTrial: (mutation: Mutation) => void = () => {},
): Promise<{ digest: string; trials: Trial[] }> {
  const { path, info } = locateSource(source);
  if (!info.isDirectory) throw new InputError(`${source} is a file, and mutations edit folders. Unpack it first.`);
  const files = new Files(path);
  using workspace = new Workspace(files);
  await using assessor = startAgent<AssessorCalls>(new URL("./assessor.ts", import.meta.url), {
    name: "mutation assessor",
    grants: grantOnly({ read: [workspace.folder] }),
  });
  const assess = (changed: string) => assessor.call("assess", changed);
  const original = await workspace.withChange({}, undefined, assess);
  const trials: Trial[] = [];
  for (const mutation of mutations) {
    if (mutation.breaks && original.leans[mutation.breaks]!.lean !== "pass") continue;
    const edits = mutation.edit(files);
    if (!edits || (Object.keys(edits).length === 0 && !mutation.wrapping)) continue;
    onTrial(mutation);
    const { leans } = await workspace.withChange(edits, mutation.wrapping, assess);
    trials.push({
      mutation: mutation.id,
      edited: Object.keys(edits),
      faults: faultsOf(mutation, original.leans, leans),
    });
  }
  return { digest: original.digest, trials };
}

export function faultsOf(
  { breaks, entails = [] }: Pick<Mutation, "breaks" | "entails">,
  before: Leans,
  after: Leans,
): Fault[] {
  return Object.entries(after).flatMap(([criterion, { lean, reason }]): Fault[] => {
    const change = { criterion, before: before[criterion]!.lean, after: lean, reason };
    if (criterion === breaks) return lean === "fail" ? [] : [{ kind: "missed", ...change }];
    return lean === change.before || entails.includes(criterion) ? [] : [{ kind: "side effect", ...change }];
  });
}
