import type { Warning } from "../package/types.ts";
import { nameOfUnread, type Unread } from "../package/unread.ts";
import { garbledAnswer, isGarbled, RetrievalFault } from "./fault.ts";
import { listOf, sizeText } from "../system/words.ts";
import { printable } from "./redact.ts";
import type { LeftOut } from "./types.ts";

/** Something that was not fetched, with what the user can do about it. */
export interface Omission extends LeftOut {
  next?: string;
}

/** The same, for whatever path it is set beside. */
export type Cause = Omit<Omission, "path" | "size">;

const RUN_AGAIN = "Run the command again later.";
const REASONS: Record<LeftOut["reason"], { why: string; next?: string }> = {
  "too-large": { why: "the download limit was reached", next: "Raise --max-download SIZE." },
  restricted: { why: "access is restricted" },
  guestbook: { why: "a guestbook must be filled in first", next: "Download from the dataset's page in a browser." },
  elsewhere: { why: "the source keeps it elsewhere" },
  failed: { why: "the download failed", next: RUN_AGAIN },
  unlisted: { why: "not all of the files could be listed", next: RUN_AGAIN },
  omitted: { why: "the service leaves it out of its copy" },
  masked: { why: "the anonymiser replaced links or images with XXXX" },
  "name-clash": { why: "its name clashes with another, or cannot be used on this disk" },
};

/** "the download failed (zenodo.org answered 504)" */
export function whyLeftOut({ reason, detail }: Pick<LeftOut, "reason" | "detail">): string {
  return REASONS[reason].why + (detail ? ` (${detail})` : "");
}

/** For a check's account of what it read. */
export function asUnread(one: LeftOut): Unread {
  const what = isPartial(one) ? "is incomplete" : "was not fetched";
  return { path: one.path, read: one.reason === "masked" ? "part" : "none", reason: `${what}, as ${whyLeftOut(one)}` };
}

function isPartial({ reason }: Cause): boolean {
  return reason === "masked" || reason === "unlisted";
}

/** Whether asking again, with another limit or a token, might give more. */
export function mayComeLater({ reason }: Cause): boolean {
  return !["elsewhere", "omitted", "masked", "name-clash"].includes(reason);
}

/** Turns the failure of one part into its cause. What would fail every part is thrown again. */
export function causeOf(error: unknown): Cause {
  if (isGarbled(error)) return causeOf(garbledAnswer());
  if (!(error instanceof RetrievalFault) || error.kind === "this-machine") throw error;
  if (error.kind === "too-large") return { reason: "too-large" };
  const reason = error.kind === "restricted" ? "restricted" : "failed";
  return { reason, detail: error.message.replace(/\.$/, ""), next: error.next };
}

/** The list for a pin, and one warning for each cause. */
export function accountFor(
  omissions: Omission[],
  secrets: readonly string[],
): { left_out?: LeftOut[]; warnings: Warning[] } {
  const safe = omissions.map((one) => one.detail ? { ...one, detail: printable(one.detail, secrets) } : one);
  const warnings = [...Map.groupBy(safe, whyLeftOut)].map(([why, group]): Warning => {
    const { reason, next = REASONS[reason].next } = group[0]!;
    const message = `${isPartial({ reason }) ? "Incomplete" : "Left out"}, as ${why}: ${listOf(group.map(described))}.`;
    return { code: "files-left-out", message: next ? `${message} ${next}` : message };
  });
  return { left_out: safe.length > 0 ? safe.map(({ next: _, ...one }) => one) : undefined, warnings };
}

export function described({ path, size }: Pick<LeftOut, "path" | "size">): string {
  return nameOfUnread(path) + (size ? ` (${sizeText(size)})` : "");
}
