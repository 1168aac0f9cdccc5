import { mkdirSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { unlessAborted } from "../../../core/system/timeouts.ts";
import { startAgent } from "../../../core/sandbox/agent-process.ts";
import { grantOnly } from "../../../core/sandbox/grants.ts";
import { keyOf } from "../../../core/sources/cache.ts";
import { RetrievalFault, tooLarge, TRY_LATER } from "../../../core/sources/fault.ts";
import { lostNames, safePaths, shortName } from "../../../core/sources/file-names.ts";
import { placeholdersIn } from "../../../core/sources/git/placeholders.ts";
import { accountFor, type Omission } from "../../../core/sources/left-out.ts";
import { webAddress } from "../../../core/sources/parse/parse.ts";
import type { Export } from "../../../core/sources/services/listing.ts";
import { headOf, isPdf, pinFile } from "./downloaded.ts";
import type { Job, Outcome } from "./job.ts";
import { type Selection, selectionForFile } from "./selection.ts";
import type { Unpacked, UnpackerCalls } from "./unpacker.ts";
import type { Answer, Web } from "./web.ts";

/** How much of each file is searched for what the service put in it. */
const SEARCHED_BYTES = 16 * 1024 * 1024;

/** Unpacks a service's copy of a repository, to take one folder of it and to tell what it lacks. */
export async function downloadExport(source: Export, job: Job, web: Web): Promise<Outcome> {
  const { service, resolved, revision, fixed, format } = source;
  const name = shortName(source.name);
  job.say(`Downloading ${name}.${format}`);
  const answer = await web.get(webAddress(source.url), { maxBytes: job.maxBytes });
  if (!answer.ok) throw web.refusal(answer);
  if (answer.overLimit) throw tooLarge("its archive is over", job.maxBytes);
  const root = join(job.workspace, "tree");
  const members = await unpack(answer, format, root, job);
  const files = members.filter(({ kind }) => kind === "file");

  const omissions: Omission[] = [
    ...[...placeholdersIn(root), ...submodulesNamedIn(root, files)].map((one): Omission => ({
      ...one,
      reason: "omitted",
    })),
    ...lostNames(files.map(({ name }) => name), files.map(({ path }) => path)).map((path): Omission => ({
      path,
      reason: "name-clash",
    })),
    ...files.flatMap(({ path }) => {
      const cause = source.alteration(headOf(join(root, path), SEARCHED_BYTES));
      return cause ? [{ path, ...cause }] : [];
    }),
    ...await source.omitted?.(members.map(({ name }) => name)) ?? [],
  ];
  const { folder, file, warnings } = select(source.path, members);
  const subfolder = [folder, file].filter(Boolean).join("/");
  const distinct = [...new Map(omissions.map((one) => [one.path, one])).values()];
  const account = accountFor(within(subfolder, distinct), job.tokens.secrets);
  const from = join(root, subfolder);
  const pinned = await pinFile(answer.file, `${name}.${format}`);
  // The archive itself differs each time that it is made.
  const key = keyOf([service, resolved, subfolder, members, account.left_out ?? [], warnings]);
  const entry = job.cache.publish(key, from, file ?? name, {
    name,
    holds: file && isPdf(from) ? "paper" : "package",
    pin: {
      ...{ service, resolved, revision, subfolder: subfolder || undefined },
      ...{ retrieved_at: new Date().toISOString(), files: [pinned], left_out: account.left_out },
    },
    warnings: [...warnings, ...account.warnings],
  });
  return { entry, cached: false, fixed };
}

type Placed = Unpacked & { path: string };

async function unpack(
  { file, size, url }: Answer,
  format: Export["format"],
  root: string,
  job: Job,
): Promise<Placed[]> {
  const into = Deno.makeTempDirSync({ dir: job.workspace, prefix: "unpacked-" });
  const grants = grantOnly({ read: [file], write: [into] });
  await using unpacker = startAgent<UnpackerCalls>(new URL("./unpacker.ts", import.meta.url), {
    name: "unpacker",
    grants,
  });
  job.granted({ read: [job.cache.partial] });
  const options = { file, size, format, into, maxBytes: job.maxBytes };
  const { members, overLimit, broken } = await unlessAborted(job.signal, () => unpacker.call("unpack", options));
  if (overLimit) throw tooLarge("its files are over", job.maxBytes);
  if (broken) {
    throw new RetrievalFault("unreachable", `the archive from ${url.host} does not open (${broken}).`, TRY_LATER);
  }
  const named = members.map((member, index) => {
    const name = member.name.split("/").filter(Boolean).slice(format === "zip" ? 0 : 1).join("/");
    return { ...member, name, index };
  });
  const parents = new Set(named.map(({ name }) => name.slice(0, Math.max(0, name.lastIndexOf("/")))));
  const leaves = named.filter(({ name, kind }) => name && !(kind === "folder" && parents.has(name)));
  const paths = safePaths(leaves.map(({ name }) => name));
  mkdirSync(root, { mode: 0o700 });
  // Folders come first, so that nothing is written through a symlink, whichever names this disk takes for the same.
  for (const [at, path] of paths.entries()) {
    mkdirSync(join(root, leaves[at]!.kind === "folder" ? path : dirname(path)), { recursive: true });
  }
  return leaves.map(({ index, ...member }, at) => {
    const place = join(root, paths[at]!);
    if (member.kind === "file") renameSync(join(into, `${index}`), place);
    // As git does, since a symlink takes special rights on Windows.
    else if (member.kind === "symlink" && Deno.build.os === "windows") Deno.writeTextFileSync(place, member.content!);
    else if (member.kind === "symlink") symlinkSync(member.content!, place);
    return { ...member, path: paths[at]! };
  });
}

/** A zip need not have even an empty folder for a submodule. */
function submodulesNamedIn(root: string, files: Placed[]): { path: string }[] {
  const text = files.some(({ path }) => path === ".gitmodules")
    ? headOf(join(root, ".gitmodules"), SEARCHED_BYTES)
    : "";
  const folders = text.split("\n").slice(0, 2000).flatMap((line) =>
    /^path\s*=(.+)/.exec(line.trim())?.[1]?.trim() ?? []
  );
  return folders.filter((folder) => !files.some(({ path }) => path.startsWith(`${folder}/`))).map((path) => ({ path }));
}

function select(named = "", members: Placed[]): Selection {
  const wanted = named.split("/").filter(Boolean).join("/");
  if (wanted === "" || members.some(({ path }) => path.startsWith(`${wanted}/`))) {
    return { folder: wanted, warnings: [] };
  }
  const found = members.find(({ path }) => path === wanted);
  if (found) return selectionForFile(wanted, found.kind !== "file");
  const message = `The copy has no ${wanted}, so the whole repository was taken.`;
  return { folder: "", warnings: [{ code: "whole-repository", message }] };
}

/** Those that bear on `folder`, by their paths in it. */
function within(folder: string, omissions: Omission[]): Omission[] {
  if (folder === "") return omissions;
  return omissions.flatMap((one) => {
    if (one.path.startsWith(`${folder}/`)) return [{ ...one, path: one.path.slice(folder.length + 1) }];
    return one.path === "." || `${folder}/`.startsWith(`${one.path}/`) ? [{ ...one, path: "." }] : [];
  });
}
