/** What checks and plans read on this machine, so that no output replaces it. */
import { dirname, resolve } from "node:path";
import type { CheckOptions } from "../../core/model/check-options.ts";
import type { PlanReport } from "../../core/model/plan.ts";
import { paperFormOf } from "../../core/paper/source.ts";
import { infoOf, orUndefined } from "../../core/sandbox/paths.ts";
import type { Grants } from "../../core/sandbox/grants.ts";
import { defaultCache } from "../../core/sources/cache.ts";
import type { Bundle } from "../../core/store/bundle.ts";
import { IN_MEMORY } from "../../core/store/location.ts";
import { openStore } from "../../core/store/store.ts";
import type { Input } from "../../core/system/output-file.ts";
import { PLAN } from "./record.ts";

interface Named extends Pick<CheckOptions, "paper" | "artifacts" | "plan" | "profile" | "cache"> {
  source: string;
  /** The folder that relative paths start from. */
  from: string;
  /** The store, where a stored plan may be followed. */
  plansIn?: string;
}

/** An address counts as a path too, where it names nothing and so protects nothing. */
export async function inputsOf(named: Named): Promise<Input[]> {
  const { source, paper, artifacts = [], plan, profile, cache, from, plansIn } = named;
  const at = (path: string | undefined): string[] => path ? [resolve(from, path)] : [];
  const venues = [...at(profile), ...await venueOfPlanFile(at(plan)[0]), ...venuesOfStoredPlans(plansIn)];
  return [
    ...[source, ...artifacts].flatMap(at).flatMap((path) => paperFormOf(path) ? paperAt(path) : packageAt(path)),
    ...at(paper).flatMap(paperAt),
    ...at(plan).map((path) => ({ path, role: "the plan" })),
    ...venues.map((path) => ({ path, role: "the venue's file" })),
    { path: at(cache)[0] ?? defaultCache(Deno.env.toObject()), role: "the downloads", ignoresLinks: true },
  ];
}

/** What a stored run read, where that is still on this machine. */
export function inputsOfRun(bundle: Bundle): Input[] {
  const grants = orUndefined(() => bundle.json("grants.json") as Record<string, Grants>) ?? {};
  const role = `what run ${bundle.listing.id} read`;
  return [
    ...[bundle.listing.label, ...grants.reader?.read ?? []].map((path) => ({ path, role })),
    ...(grants["paper reader"]?.read ?? []).map((path) => ({ path, role, ignoresLinks: true, isPartlyRead: true })),
  ];
}

/** SQLite keeps the latest writes in files beside the store. */
export function storeAt(path: string): Input[] {
  const endings = path === IN_MEMORY ? [] : ["", "-wal", "-shm", "-journal"];
  return endings.map((ending) => ({ path: path + ending, role: "the store", isClosed: true }));
}

function packageAt(path: string): Input[] {
  return [{ path, role: infoOf(path)?.isDirectory ? "the package" : "the package itself" }];
}

/** A paper in LaTeX or Markdown may include any file under its folder, and only reading it would tell which. */
function paperAt(path: string): Input[] {
  const mayInclude = /^(?:latex|markdown)$/.test(paperFormOf(path) ?? "") && infoOf(path);
  return [
    { path, role: "the paper" },
    ...mayInclude ? [{ path: dirname(path), role: "the paper's folder", ignoresLinks: true, isPartlyRead: true }] : [],
  ];
}

/** A plan that cannot be read is refused later, with the reason. */
async function venueOfPlanFile(path: string | undefined): Promise<string[]> {
  if (!path || !infoOf(path)?.isFile) return [];
  const { readPlanFile } = await import("./planner/plan-file.ts");
  return [orUndefined(() => readPlanFile(path).profile) ?? []].flat();
}

function venuesOfStoredPlans(path: string | undefined): string[] {
  if (!path || !infoOf(path)) return [];
  return orUndefined(() => {
    using store = openStore(path);
    return store.list({ kind: PLAN }).flatMap(({ digest }) =>
      orUndefined(() => (store.load(digest).json("plan.json") as PlanReport).choices.profile) ?? []
    );
  }) ?? [];
}
