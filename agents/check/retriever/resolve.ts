import { BY_HAND, garbledAnswer, isFault, isGarbled, RetrievalFault } from "../../../core/sources/fault.ts";
import { exportAnonymousGithub } from "../../../core/sources/services/anonymous-github.ts";
import { resolveArxiv } from "../../../core/sources/services/arxiv.ts";
import { listDataverse } from "../../../core/sources/services/dataverse.ts";
import { listDryad } from "../../../core/sources/services/dryad.ts";
import { followPrivateLink, listFigshare } from "../../../core/sources/services/figshare.ts";
import { resolveHandle } from "../../../core/sources/services/handle.ts";
import type { Export, Listing } from "../../../core/sources/services/listing.ts";
import { listMendeley } from "../../../core/sources/services/mendeley.ts";
import { listOsf } from "../../../core/sources/services/osf.ts";
import { exportSoftwareHeritage } from "../../../core/sources/services/software-heritage.ts";
import { listZenodo } from "../../../core/sources/services/zenodo.ts";
import type { Target } from "../../../core/sources/target.ts";
import { downloadExport } from "./export.ts";
import type { Job, Outcome } from "./job.ts";
import { followLink } from "./link.ts";
import { downloadRecord } from "./record.ts";
import { type CheckedRemote, reachRemote } from "./remote.ts";
import { fetchRepository } from "./repository.ts";
import { Web } from "./web.ts";

/** A shortener, a DOI, a publisher's page and its PDF make four. */
const MAX_STEPS = 6;

type Found = Target | Listing | Export | CheckedRemote;

/** Goes from one target to the next until one gives files. Throws `RetrievalFault`. */
export async function resolveTarget(first: Target, job: Job): Promise<Outcome> {
  await using web = new Web(job);
  let target = first;
  for (let step = 0; step < MAX_STEPS; step++) {
    const result = await take(target, job, web);
    if ("kind" in result) {
      target = result;
      continue;
    }
    // What led here may lead elsewhere tomorrow.
    const direct = step === 0 || (first.kind === "arxiv" && /v\d+$/.test(first.id));
    return { ...result, fixed: result.fixed && direct };
  }
  throw new RetrievalFault("unsupported", "it leads from page to page, and never to files.", BY_HAND);
}

async function take(target: Target, job: Job, web: Web): Promise<Outcome | Target> {
  if (target.kind === "link") return await followLink(target, job, web);
  let found: Found;
  try {
    found = await lookUp(target, job, web);
  } catch (error) {
    if (target.orElse && (isGarbled(error) || isFault(error, "not-found", "restricted", "unsupported"))) {
      return { kind: "link", url: target.orElse };
    }
    throw isGarbled(error) ? garbledAnswer() : error;
  }
  if ("kind" in found) return found;
  if ("files" in found) return await downloadRecord(found, job, web);
  if ("format" in found) return await downloadExport(found, job, web);
  if (target.orElse) {
    job.warn("pages-site", `The address is a website, and its repository ${found.resolved} was taken.`);
  }
  return await fetchRepository(target as Target & { kind: "git" }, found, job, web);
}

function lookUp(target: Exclude<Target, { kind: "link" }>, job: Job, web: Web): Found | Promise<Found> {
  switch (target.kind) {
    case "git":
      return reachRemote(target.url, job, web);
    case "handle":
      return resolveHandle(target.resolver, target.name, web);
    case "arxiv":
      return resolveArxiv(target.id, web);
    case "figshare-private":
      return followPrivateLink(target, web);
    case "figshare":
      return listFigshare(target, web, target.orElse);
    case "zenodo":
      return listZenodo(target, web);
    case "osf":
      return listOsf(target, web);
    case "dataverse":
      return listDataverse(target, web);
    case "dryad":
      return listDryad(target.doi, web);
    case "mendeley":
      return listMendeley(target, web);
    case "anonymous-github":
      return exportAnonymousGithub(target, web);
    case "software-heritage":
      return exportSoftwareHeritage(target, web);
    case "browser-only":
      throw new RetrievalFault("restricted", target.why, BY_HAND);
  }
}
