import { dirname, join } from "node:path";
import { compareText } from "../../core/hash.ts";
import { baseName } from "../../core/package/names.ts";
import type { Warning } from "../../core/package/types.ts";
import { keyOf, remove } from "../../core/sources/cache.ts";
import { BY_HAND, RetrievalFault, sizeText, someOf, tooLarge } from "../../core/sources/fault.ts";
import { safePaths, shortName } from "../../core/sources/file-names.ts";
import { webAddress } from "../../core/sources/parse/parse.ts";
import { withoutSecrets } from "../../core/sources/redact.ts";
import type { ListedFile, Listing } from "../../core/sources/services/listing.ts";
import type { LeftOut, PinnedFile } from "../../core/sources/types.ts";
import { isPdf, knownChecksum, mismatch, pinFile } from "./downloaded.ts";
import type { Job, Outcome } from "./job.ts";
import { isRateLimit } from "./refusal.ts";
import type { Web } from "./web.ts";

const AT_ONCE = 4;

interface Wanted extends Pick<ListedFile, "url" | "checksum"> {
  path: string;
  /** As the service spelt it. */
  listedPath: string;
  size?: number;
  leftOut?: LeftOut["reason"];
  pinned?: PinnedFile;
}

/** Downloads as many of a record's files as the limit allows, the smallest first. */
export async function downloadRecord(listing: Listing, job: Job, web: Web): Promise<Outcome> {
  const files = plan(listing.files, job.maxBytes);
  const { service, revision, single } = listing;
  const resolved = withoutSecrets(listing.resolved);
  const identity = (): unknown[] =>
    files.map(({ path, size, checksum, leftOut, pinned }) => [path, size, leftOut ?? checksum ?? pinned?.sha256]);
  const key = (): string => keyOf([service, resolved, revision, single, identity()]);
  // With fewer files than it lists, another limit or a token would give more.
  const fixed = (): boolean => listing.fixed && files.every(({ leftOut }) => !leftOut || leftOut === "elsewhere");
  const known = job.cache.entry(key());
  if (known) return { entry: known, cached: true, fixed: fixed() };

  const folder = join(job.workspace, "record");
  await downloadAll(files, folder, listing, job, web);
  const pinned = files.flatMap((file) => file.pinned ?? []);
  if (pinned.length === 0) throw nothingCame(files, job);
  const leftOut = files.flatMap(({ path, size, leftOut: reason }) => reason ? [{ path, size, reason }] : []);
  const first = join(folder, pinned[0]!.path);
  const paper = files.length === 1 && isPdf(first);
  const name = shortName(listing.name);
  const [from, item] = paper || single ? [first, baseName(pinned[0]!.path)] : [folder, name];
  const pin = { service, resolved, revision, retrieved_at: new Date().toISOString(), files: pinned };
  const entry = job.cache.publish(key(), from, item, {
    name,
    holds: paper ? "paper" : "package",
    pin: leftOut.length > 0 ? { ...pin, left_out: leftOut } : pin,
    warnings: warningsFor(files, job),
  });
  return { entry, cached: false, fixed: fixed() };
}

/** In the order of their paths, so that the service's own order changes nothing. */
function plan(listed: ListedFile[], maxBytes: number): Wanted[] {
  const sorted = listed.toSorted((a, b) => compareText(a.path, b.path) || compareText(a.url, b.url));
  const paths = safePaths(sorted.map(({ path }) => path));
  const files = sorted.map(({ path, url, size, checksum, closed }, index): Wanted => ({
    path: paths[index]!,
    listedPath: path.normalize("NFC").replace(/\/$/, ""),
    url,
    size: Number.isSafeInteger(size) && size! >= 0 ? size! : undefined,
    checksum: knownChecksum(checksum),
    leftOut: closed,
  }));
  let room = maxBytes;
  for (const file of files.filter(({ leftOut }) => !leftOut).sort((a, b) => (a.size ?? 0) - (b.size ?? 0))) {
    room -= file.size ?? 0;
    if (room < 0) file.leftOut = "too-large";
  }
  return files;
}

async function downloadAll(files: Wanted[], folder: string, listing: Listing, job: Job, web: Web): Promise<void> {
  const failed = new AbortController();
  const signal = AbortSignal.any([job.signal, failed.signal]);
  const download = async (file: Wanted, maxBytes: number): Promise<void> => {
    const { path, size, checksum } = file;
    job.say(`Downloading ${path}${size === undefined ? "" : ` (${sizeText(size)})`}`);
    const answer = await web.get(webAddress(file.url), { maxBytes, verified: checksum !== undefined, signal });
    if ([401, 403, listing.withheldStatus].includes(answer.status) && !isRateLimit(answer)) file.leftOut = "restricted";
    else if (!answer.ok) {
      const { kind, message, next } = web.refusal(answer);
      throw new RetrievalFault(kind, `for ${path}, ${message}`, next);
    } else if (size !== undefined && (answer.overLimit || answer.size !== size)) throw mismatch(path, "size");
    else if (answer.overLimit) file.leftOut = "too-large";
    else {
      file.pinned = await pinFile(answer.file, path, checksum);
      Deno.mkdirSync(dirname(join(folder, path)), { recursive: true, mode: 0o700 });
      Deno.renameSync(answer.file, join(folder, path));
    }
    remove(answer.file);
  };
  const open = files.filter(({ leftOut }) => !leftOut);
  const queue = open.filter(({ size }) => size !== undefined).values();
  const work = async (): Promise<void> => {
    for (const file of queue) await download(file, file.size!);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, () => work().catch((error) => failed.abort(error))));
  signal.throwIfAborted();
  // Files of unknown size share what room is left, so they go one by one.
  let room = open.reduce((left, { pinned }) => left - (pinned?.size ?? 0), job.maxBytes);
  for (const file of open.filter(({ size }) => size === undefined)) {
    await download(file, room);
    room -= file.pinned?.size ?? 0;
  }
}

function nothingCame(files: Wanted[], job: Job): RetrievalFault {
  const [large, restricted] = ["too-large", "restricted"].map((reason) => files.find((one) => one.leftOut === reason));
  if (large) return tooLarge(`${described(large)} is over`, job.maxBytes);
  if (restricted) {
    return new RetrievalFault("restricted", "all of its files are restricted.", accessAdvice(restricted, job));
  }
  const message = files.length > 0
    ? "the record only links to files that are kept elsewhere."
    : "the record has no files.";
  return new RetrievalFault("unsupported", message, BY_HAND);
}

function warningsFor(files: Wanted[], job: Job): Warning[] {
  const warnings = [...Map.groupBy(files, ({ leftOut }) => leftOut)].flatMap(([reason, group]): Warning[] => {
    if (!reason) return [];
    const names = someOf(group.map(described));
    const message = reason === "too-large"
      ? `Left out, to stay within the download limit: ${names}. Raise --max-download SIZE.`
      : reason === "restricted"
      ? `Left out, as access is restricted: ${names}. ${accessAdvice(group[0]!, job)}`
      : `Left out, as the record only links to them: ${names}.`;
    return [{ code: "files-left-out", message }];
  });
  const renamed = files.filter(({ path, listedPath, pinned }) => pinned && path !== listedPath).map(({ path }) => path);
  const message = `Saved under other names, as theirs were unsafe or taken: ${someOf(renamed)}.`;
  return renamed.length > 0 ? [...warnings, { code: "files-renamed", message }] : warnings;
}

function described({ path, size }: Wanted): string {
  return size ? `${path} (${sizeText(size)})` : path;
}

function accessAdvice({ url }: Wanted, { tokens }: Job): string {
  const advice = tokens.advice(webAddress(url));
  return advice ? `${advice}.` : BY_HAND;
}
