import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError, messageOf } from "../../../core/system/errors.ts";
import { composed, extensionOf, isLitter, isNamedAsArchive, wordSet } from "../../../core/package/names.ts";
import { infoOf } from "../../../core/sandbox/paths.ts";
import type { Submission, SubmissionList } from "../submission.ts";
import { isNamedAsPaper, naturalOrder, numberedAmong, stemOf, withoutCopyMark } from "./names.ts";
import { noticeOf } from "./notices.ts";

interface Item {
  name: string;
  path: string;
  stem: string;
  kind: "folder" | "archive" | "script" | "paper" | "hidden" | "dangling" | "other";
}

/** An analysis may be one such file. A shell script is more often the chair's own. */
const SCRIPTS = wordSet("ipynb mlx py r do m jl");

/** Each subfolder, archive, lone script or lone paper is a submission. Those that share a name or a number are one. */
export function readFolder(folder: string, ignore: readonly string[] = []): SubmissionList {
  const ignored = new Set(ignore.map((path) => resolve(path)));
  const items = namesIn(folder).map((name) => itemOf(folder, name)).filter((item) => !ignored.has(item.path));
  const namesOf = (kind: Item["kind"]): string[] => items.filter((item) => item.kind === kind).map(({ name }) => name);
  const taken = items.filter(({ kind }) => /^(?:folder|archive|script|paper)$/.test(kind));
  const numbered = numberedAmong(taken.map(({ stem }) => stem));
  const venues = new Set([...numbered.values()].map(({ venue }) => venue));
  const idOf = ({ stem }: Item): string => {
    const name = numbered.get(stem);
    // Two tracks each have a paper 1.
    return name ? (venues.size > 1 ? name.venue : "") + name.number : stem;
  };
  const groups = [...Map.groupBy(taken, idOf)];
  const submissions = groups.flatMap(([id, own]) => {
    const rivals = rivalsAmong(own);
    const others = own.filter((item) => !rivals.includes(item));
    if (rivals.length === 0) return [submissionOf(id, own)];
    return rivals.map((rival) => submissionOf(composed(rival.name), [rival, ...others]));
  });
  const rivals = groups.flatMap(([, own]) => rivalsAmong(own).map(({ name }) => name));
  const joined = submissions.filter(({ parts }) => parts.length > 1).map(({ id }) => id);
  const used = new Set(submissions.flatMap(({ parts, paper }) => [...parts, paper]));
  const unused = (kind: Item["kind"]): string[] =>
    taken.filter((item) => item.kind === kind && !used.has(item.path)).map(({ name }) => name);
  return {
    submissions: submissions.sort((a, b) => naturalOrder(a.id, b.id)),
    notices: [
      ...numbered.size > 0 ? ["Files that a conference system named were grouped by their submission's number."] : [],
      ...noticeOf("Each has a row of its own, as nothing tells which of these archives of one name is meant", rivals),
      ...noticeOf("Several files were checked together as one package, in submissions", joined),
      ...noticeOf("Passed over as hidden or left by the system", namesOf("hidden")),
      ...noticeOf("Passed over as links that lead nowhere", namesOf("dangling")),
      ...noticeOf("Passed over as no folder, archive, script or paper", namesOf("other")),
      ...noticeOf("Passed over for an archive of the same name", unused("folder")),
      ...noticeOf("Passed over for another paper of the same submission", unused("paper")),
    ],
  };
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort().sort(naturalOrder);
  } catch (error) {
    throw new InputError(`Cannot list ${folder}: ${messageOf(error)}. Check its permissions.`, { cause: error });
  }
}

function itemOf(folder: string, name: string): Item {
  const path = join(folder, name);
  const kind = kindOf(name, path);
  return { name, path, kind, stem: kind === "folder" ? composed(name) : stemOf(name) };
}

function kindOf(name: string, path: string): Item["kind"] {
  if (name.startsWith(".") || isLitter(name)) return "hidden";
  const info = infoOf(path);
  if (!info) return "dangling";
  if (info.isDirectory) return "folder";
  if (!info.isFile) return "other";
  if (SCRIPTS.has(extensionOf(name))) return "script";
  return isNamedAsArchive(name) ? "archive" : isNamedAsPaper(name) ? "paper" : "other";
}

/** `b.zip` and `b.tar.gz` may be two versions, or two teams'. Checked as one, each would cover the other's gaps. */
function rivalsAmong(items: readonly Item[]): Item[] {
  const archives = items.filter(({ kind }) => kind === "archive");
  return [...Map.groupBy(archives, ({ stem }) => withoutCopyMark(stem)).values()].filter(({ length }) => length > 1)
    .flat();
}

function submissionOf(id: string, items: readonly Item[]): Submission {
  const archives = new Set(items.filter(({ kind }) => kind === "archive").map(({ stem }) => stem));
  // A folder beside its archive is an unpacked copy, which goes stale when the authors send a new one.
  const parts = items.filter(({ kind, stem }) => kind === "folder" ? !archives.has(stem) : kind !== "paper");
  const [paper] = items.filter(({ kind }) => kind === "paper").sort((a, b) => paperRank(a) - paperRank(b));
  return { id, parts: parts.map(({ path }) => path), ...(paper && { paper: paper.path }), fromAuthors: false };
}

/** The final version before the submitted one, either before an appendix, and a PDF before its source. */
function paperRank({ stem, name }: Item): number {
  const version = /final\d+$/.test(stem) ? 0 : /(?:paper|submission)_?\d+$/i.test(stem) ? 1 : 2;
  return 2 * version + Number(!/\.pdf$/i.test(name));
}
