import { join } from "node:path";
import { compareText } from "../../../core/system/hash.ts";
import { baseName } from "../../../core/package/names.ts";
import type { Warning } from "../../../core/package/types.ts";
import { keyOf } from "../../../core/sources/cache.ts";
import { BY_HAND, RetrievalFault, tooLarge } from "../../../core/sources/fault.ts";
import { listOf } from "../../../core/system/words.ts";
import { lostNames, safePaths, shortName } from "../../../core/sources/file-names.ts";
import { accountFor, described, type Omission, whyLeftOut } from "../../../core/sources/left-out.ts";
import { withoutSecrets } from "../../../core/sources/redact.ts";
import type { ListedFile, Listing } from "../../../core/sources/services/listing.ts";
import { isPdf, knownChecksum } from "./downloaded.ts";
import { type Download, Downloader, fitInto, omissionsOf } from "./files.ts";
import type { Job, Outcome } from "./job.ts";
import type { Web } from "./web.ts";

interface RecordFile extends Download {
  /** As the service spelt it. */
  listedPath: string;
}

/** Downloads as many of a record's files as the limit allows, the smallest first. */
export async function downloadRecord(listing: Listing, job: Job, web: Web): Promise<Outcome> {
  const files = downloadsFor(listing.files, job);
  fitInto(files, job.maxBytes);
  const { service, revision, single } = listing;
  const resolved = withoutSecrets(listing.resolved);
  const identity = (): unknown[] =>
    files.map((
      { path, size, checksum, leftOut, pinned },
    ) => [path, size, leftOut?.reason ?? checksum ?? pinned?.sha256]);
  const key = (): string => keyOf([service, resolved, revision, single, identity()]);
  const { fixed } = listing;
  const known = job.cache.entry(key());
  if (known) return { entry: known, cached: true, fixed };

  const folder = join(job.workspace, "record");
  await new Downloader(folder, job, web, listing).download(files, job.maxBytes);
  const pinned = files.flatMap((file) => file.pinned ?? []);
  if (pinned.length === 0) throw nothingCame(files, job);
  const came = files.filter((file) => file.pinned);
  const clashes = lostNames(came.map(({ listedPath }) => listedPath), came.map(({ path }) => path))
    .map((path): Omission => ({ path, reason: "name-clash" }));
  const { left_out, warnings } = accountFor([...omissionsOf(files), ...clashes], job.tokens.secrets);
  const first = join(folder, pinned[0]!.path);
  const paper = files.length === 1 && isPdf(first);
  const name = shortName(listing.name);
  const [from, item] = paper || single ? [first, baseName(pinned[0]!.path)] : [folder, name];
  const entry = job.cache.publish(key(), from, item, {
    name,
    holds: paper ? "paper" : "package",
    pin: { service, resolved, revision, retrieved_at: new Date().toISOString(), files: pinned, left_out },
    warnings: [...warnings, ...renamings(came)],
  });
  return { entry, cached: false, fixed };
}

/** In the order of their paths, so that the service's own order changes nothing. No file gets a name in `taken`. */
export function downloadsFor(listed: ListedFile[], job: Job, taken: string[] = []): RecordFile[] {
  const sorted = listed.toSorted((a, b) => compareText(a.path, b.path) || compareText(a.url, b.url));
  const isFolder = ({ path }: ListedFile): boolean => path === "" || path.endsWith("/");
  const names = sorted.filter((file) => !isFolder(file)).map(({ path }) => path);
  const paths = safePaths([...taken, ...names]).slice(taken.length).values();
  return sorted.map((file): RecordFile => {
    const { path, url, size, checksum, doubtfulChecksum, accept, closed } = file;
    const advice = closed?.reason === "restricted" && URL.canParse(url) && job.tokens.advice(new URL(url));
    return {
      path: path === "" ? "." : isFolder(file) ? safePaths([path])[0]! : paths.next().value!,
      listedPath: path.normalize("NFC"),
      url,
      size: Number.isSafeInteger(size) && size! >= 0 ? size! : undefined,
      checksum: knownChecksum(checksum),
      doubtfulChecksum,
      request: accept ? { headers: () => ({ Accept: accept }) } : undefined,
      leftOut: advice ? { next: `${advice}.`, ...closed } : closed,
    };
  });
}

function nothingCame(files: Download[], job: Job): RetrievalFault {
  const first = (...reasons: string[]): Download | undefined =>
    files.find((one) => reasons.includes(one.leftOut!.reason));
  const [large, failed, closed] = [
    first("too-large"),
    files.find(({ fault }) => fault),
    first("restricted", "guestbook"),
  ];
  if (large) return tooLarge(`${described(large)} is over`, job.maxBytes);
  if (failed) {
    return new RetrievalFault(failed.fault!.kind, `for ${failed.path}, ${failed.fault!.message}`, failed.fault!.next);
  }
  if (closed) {
    const { leftOut } = closed;
    return new RetrievalFault(
      "restricted",
      `no file can be had, as ${whyLeftOut(leftOut!)}.`,
      leftOut!.next ?? BY_HAND,
    );
  }
  const message = files.length > 0
    ? `no file can be had, as ${whyLeftOut(files[0]!.leftOut!)}.`
    : "the record has no files.";
  return new RetrievalFault("unsupported", message, BY_HAND);
}

function renamings(files: RecordFile[]): Warning[] {
  const renamed = files.filter(({ path, listedPath }) => path !== listedPath).map(({ path }) => path);
  const message = `Saved under other names, as theirs were unsafe or taken: ${listOf(renamed)}.`;
  return renamed.length > 0 ? [{ code: "files-renamed", message }] : [];
}
