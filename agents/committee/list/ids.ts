/** Submissions' ids, as a table gives them or made from their sources. */

import { basename } from "node:path";
import { sha256Hex } from "../../../core/system/hash.ts";
import { isNamedAsArchive } from "../../../core/package/names.ts";
import { isSourceAddress } from "../../../core/sources/address.ts";
import { withoutSecrets } from "../../../core/sources/redact.ts";
import { decoded } from "../../../core/sources/target.ts";
import { isNamedAsPaper, stemOf } from "./names.ts";

const MAX_ID_LENGTH = 60;
const NAMES_IN_ADDRESSES: readonly (readonly [RegExp, string])[] = [
  [/zenodo(?:\.org\/records?\/|\.)(\d+)/i, "zenodo-"],
  [/osf\.io\/(\w{5,})/i, "osf-"],
  // Without the branch or commit, which changes from round to round.
  [/(?:github\.com|bitbucket\.org|codeberg\.org)[/:][^/]+\/([^/@#?]+)/i, ""],
  [/4open\.science\/(?:r|status)\/([^/#?]+)/i, ""],
];

/** A number is the same id however a spreadsheet wrote it: `#1006`, `1006.0`, `1,006`, or in full-width digits. */
export function idIn(cell: string): string {
  const text = cell.replace(/\s+/g, " ");
  const number = /^#? ?(\d+|[1-9]\d{0,2}(?:[, ]\d{3})+)(?:\.0)?$/.exec(text.normalize("NFKC"))?.[1];
  return number?.replace(/\D/g, "") ?? text;
}

/**
 * An id for each of the distinct paths or addresses, as they were typed. Where names clash, or one is `taken`, a
 * digest is added to all of them, so that reordering a list never gives one submission another's id.
 */
export function idsFor(sources: readonly string[], taken: ReadonlySet<string> = new Set()): Map<string, string> {
  const named = [...new Set(sources)].map((source) => ({ source, name: nameOf(source) }));
  const alike = Map.groupBy(named, ({ name }) => name.toLowerCase());
  return new Map(named.map(({ source, name }) => {
    const clashes = taken.has(name) || alike.get(name.toLowerCase())!.length > 1;
    return [source, clashes ? `${name}-${sha256Hex(source).slice(0, 8)}` : name];
  }));
}

function nameOf(source: string): string {
  const last = isSourceAddress(source) ? nameInAddress(withoutSecrets(source)) : basename(source.replaceAll("\\", "/"));
  const stem = isNamedAsArchive(last) || isNamedAsPaper(last) || last.endsWith(".git") ? stemOf(last) : last;
  const name = stem.normalize("NFC").slice(0, MAX_ID_LENGTH).replace(/[^\p{L}\p{M}\d._-]+/gu, "-");
  return name.replace(/^[.-]+|(?<![.-])[.-]+$/g, "") || "submission";
}

function nameInAddress(address: string): string {
  for (const [pattern, prefix] of NAMES_IN_ADDRESSES) {
    const name = pattern.exec(address)?.[1];
    if (name) return prefix + name;
  }
  const path = address.replace(/\?persistentId=/i, "/").split(/[?#]|\/-\/|(?<=\.git)@/)[0]!;
  return decoded(path.split(/[/:]/).findLast((name) => !/^(?:view|edit|download|files|)$/.test(name)) ?? "");
}
