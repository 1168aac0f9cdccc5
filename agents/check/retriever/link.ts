import { keyOf, type Validator } from "../../../core/sources/cache.ts";
import { BY_HAND, isFault, RetrievalFault, tooLarge } from "../../../core/sources/fault.ts";
import { isSelfContained, safeName, shortName } from "../../../core/sources/file-names.ts";
import { accountFor, type Omission } from "../../../core/sources/left-out.ts";
import { parseLink, webAddress } from "../../../core/sources/parse/parse.ts";
import { possibleRepositories } from "../../../core/sources/parse/repositories.ts";
import { withoutSecrets } from "../../../core/sources/redact.ts";
import type { LinkTarget, Target } from "../../../core/sources/target.ts";
import { isPdf, pinFile } from "./downloaded.ts";
import type { Job, Outcome } from "./job.ts";
import { isTransient } from "./refusal.ts";
import { probeGit } from "./remote.ts";
import { fileNameOf, isWebPage, namedPdf } from "./web-page.ts";
import { type Answer, trustedDate, type Web } from "./web.ts";

const PAGE_BYTES = 8 * 1024 * 1024;
/** A git server's front door may answer with a line of text. */
const GREETING_BYTES = 4096;

/** Downloads the file that a link gives, or returns what it turned out to lead to. */
export async function followLink(target: LinkTarget, job: Job, web: Web): Promise<Outcome | Target> {
  const url = webAddress(target.url);
  const { previous, maxBytes } = job;
  job.say(`Asking ${url.host}`);
  const answer = await web.get(url, {
    maxBytes,
    pageBytes: PAGE_BYTES,
    verified: target.sha256 !== undefined,
    headers: (at) => previous?.validator?.at === placeOf(at) ? previous.validator.headers : {},
    stopsAt: (next) => !target.service && !target.sha256 && isOfService(next, url),
  });
  if (answer.location) return parseLink(new URL(answer.location.hash || url.hash, answer.location));
  if (answer.status === 304 && previous) {
    return { entry: previous.entry, cached: true, fixed: false, validator: previous.validator };
  }
  if (isTransient(answer)) throw web.refusal(answer);
  const name = safeName(target.name ?? fileNameOf(answer, url));
  if (answer.overLimit) throw tooLarge(`${name} is over`, maxBytes);
  const page = answer.ok && isWebPage(answer);
  // A checksum is of this very file, so nothing else may take its place.
  const mayLeadOn = !target.sha256;
  const pdf = page && mayLeadOn ? namedPdf(answer) : undefined;
  if (pdf) return parseLink(webAddress(pdf, answer.url));
  const doubtful = !answer.ok || page || (answer.size < GREETING_BYTES && !name.includes(".") && !isPdf(answer.file));
  const repository = doubtful && mayLeadOn && !target.service ? await repositoryAt(url, answer.url, web) : undefined;
  if (repository) return repository;
  if (!answer.ok) throw web.refusal(answer);
  if (page) {
    const message = `${answer.url.host} gives a web page, which names no repository's files and no PDF.`;
    throw new RetrievalFault("unsupported", message, `Give the address of the files themselves. ${BY_HAND}`);
  }
  if (answer.size > maxBytes) throw tooLarge(`${name} is over`, maxBytes);
  if (answer.size === 0) throw new RetrievalFault("unsupported", `${answer.url.host} sent an empty file.`, BY_HAND);
  return await keepFile(answer, name, target, job);
}

/** A record's own page may redirect within its site, which is no news. */
function isOfService(next: URL, from: URL): boolean {
  const { kind, orElse } = parseLink(next);
  return kind !== "link" && (orElse === undefined || next.host !== from.host);
}

/** A private repository's page redirects to a login, so the address as given is tried too. */
async function repositoryAt(asked: URL, reached: URL, web: Web): Promise<Target | undefined> {
  const moved = new URL(reached);
  moved.hash = asked.hash;
  const candidates = [asked, moved].flatMap(possibleRepositories);
  for (const candidate of new Map(candidates.map((one) => [one.url, one])).values()) {
    try {
      const { remote, answer } = await probeGit(candidate.url, web);
      if (remote) return candidate;
      if (answer.status === 429 || (answer.status === 401 && answer.headers.has("www-authenticate"))) {
        throw web.refusal(answer);
      }
    } catch (error) {
      if (!isFault(error, "unsupported")) throw error;
    }
  }
}

async function keepFile(answer: Answer, name: string, target: LinkTarget, job: Job): Promise<Outcome> {
  const { service = "direct", revision, sha256 } = target;
  const paper = isPdf(answer.file);
  // The readers tell a document's kind by its name.
  const item = paper && !/\.pdf$/i.test(name) ? `${name}.pdf` : name;
  const pinned = await pinFile(answer.file, item, sha256 && `sha256:${sha256}`);
  // A redirect to an address with a query is mostly a signed one, which soon expires.
  const resolved = withoutSecrets((answer.url.search ? target.url : answer.url.href).replace(/#.*/, ""));
  const others: Omission[] = target.oneOfMany && !isSelfContained(item)
    ? [{ path: ".", reason: "unlisted", detail: "the link names one file of its item", next: BY_HAND }]
    : [];
  const { left_out, warnings } = accountFor(others, []);
  const entry = job.cache.publish(keyOf([service, resolved, pinned, ...others]), answer.file, item, {
    name: shortName(item.replace(/(?:\.tar)?\.[a-z]\w*$/i, "")),
    holds: paper ? "paper" : "package",
    pin: { service, resolved, revision, retrieved_at: new Date().toISOString(), files: [pinned], left_out },
    warnings,
  });
  return { entry, cached: false, fixed: Boolean(sha256 ?? revision), validator: validatorOf(answer) };
}

function validatorOf({ url, headers }: Answer): Validator | undefined {
  const [etag, changed] = [headers.get("etag"), trustedDate(headers)];
  if (etag) return { at: placeOf(url), headers: { "If-None-Match": etag } };
  return changed ? { at: placeOf(url), headers: { "If-Modified-Since": changed } } : undefined;
}

function placeOf({ origin, pathname }: URL): string {
  return keyOf(origin + pathname);
}
