/** Tells a package's shipped results from its inputs. */
import { CORE_SCHEMA, load } from "js-yaml";
import { isReadme } from "../../../core/package/names.ts";
import { orUndefined } from "../../../core/sandbox/paths.ts";
import type { FileEvent, Run } from "../../../criteria/facts/dry-run/trace.ts";
import type { Facts } from "../../../criteria/facts/facts.ts";
import { fitsPattern, joinPath, stemOf, UNKNOWN } from "../../../criteria/facts/paths.ts";
import type { Entry, Tree } from "../../../criteria/facts/tree.ts";
import type { RunSurvey } from "./types.ts";

/** Each is tried on every file. */
const MAX_PATTERNS = 200;

/** The run surely gets there, and it is this very file. */
export function isSure({ reach, unreached, path, paths, kind }: FileEvent): boolean {
  return reach === "always" && !unreached && kind !== "listing" && !path.includes(UNKNOWN) && paths.length === 1;
}

/** The shipped files that a run may write anew. A file that it updates, or may need, is none of them. */
export function resultsOf({ events, loads, gaps }: Run, tree: Tree, manifest: readonly string[]): string[] {
  const writes = events.filter(({ action }) => action === "write");
  const reads = events.filter(({ action, unreached, reach }) => action === "read" && !unreached && reach !== "guarded");
  // A write in a branch that is not taken counts: it is how code skips what is already there.
  const named = writes.filter((write) =>
    !isSure(write) || !reads.some((read) => read.path === write.path && isSure(read) && read.order < write.order)
  ).flatMap(({ path }) => tree.at(path) ?? []);
  const rendered = loads.filter(({ loaded }) => /^[rq]md$/.test(loaded.ending)).flatMap(({ loaded }) =>
    ["html", "pdf", "docx"].flatMap((ending) =>
      tree.at(joinPath(loaded.folder, `${stemOf(loaded.name)}.${ending}`)) ?? []
    )
  );
  const [isWritten, isRead] = [matcher(writes.filter(({ path }) => path.includes(UNKNOWN))), matcher(reads)];
  const guessed = gaps.some(({ unreached }) => !unreached)
    ? []
    : tree.entries.filter((entry) =>
      (looksLikeResult(entry) || manifest.includes(entry.path)) && isWritten(entry.path) && !isRead(entry.path)
    );
  return [
    ...new Set([...named, ...rendered, ...guessed].filter(({ role }) => role !== "code").map(({ path }) => path)),
  ];
}

export function shippedResults({ tree, dryRun }: Facts, runs: readonly Run[]): RunSurvey["shippedResults"] {
  const read = new Set(
    runs.flatMap(({ events }) => events).filter((event) => event.action === "read").map(({ path }) => path),
  );
  const written = new Set(dryRun.events.filter(({ action }) => action === "write").map(({ path }) => path));
  return tree.entries.filter((entry) => looksLikeResult(entry) && (!read.has(entry.path) || written.has(entry.path)))
    .map(({ path }) => ({ path, isWritten: written.has(path) }));
}

/** The files that CODECHECK's manifest asks a checker to make anew. */
export function codecheckManifest(tree: Tree): string[] {
  const entry = tree.at("codecheck.yml") ?? tree.at("codecheck.yaml");
  const text = entry ? tree.lines(entry).join("\n") : "";
  const manifest = orUndefined(() =>
    (load(text, { schema: CORE_SCHEMA, maxAliases: 0 }) as { manifest: unknown }).manifest
  );
  return (Array.isArray(manifest) ? manifest : []).flatMap((item) =>
    typeof item?.file === "string" ? joinPath(item.file) : []
  )
    .filter((path) => !/^(?:\.\.\/|$)/.test(path));
}

export function looksLikeResult({ traits, role, name }: Entry): boolean {
  return (traits.results || role === "figure") && !/^(?:code|aside|paper)$/.test(role) && !isReadme(name) &&
    !name.startsWith(".");
}

/** Whether a path is, or lies in, one that the events use. */
function matcher(events: readonly FileEvent[]): (path: string) => boolean {
  const patterns = [...new Set(events.map(({ path }) => path))];
  const exact = new Set(patterns);
  const open = patterns.filter((path) => path.includes(UNKNOWN) || !/\.\w+$/.test(path)).slice(0, MAX_PATTERNS);
  return (path) =>
    exact.has(path) || open.some((pattern) => fitsPattern(path, pattern) || fitsPattern(path, `${pattern}/*`));
}
