import { findPersonalDetails } from "./sensitive/personal.ts";
import { findSecrets } from "./sensitive/secrets.ts";
import type { Span } from "./sensitive/span.ts";

export const MASK = "[masked]";

/** The secrets and personal details in `text`, in order and without overlaps. */
export function sensitiveSpans(text: string): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of [...findSecrets(text), ...findPersonalDetails(text)].sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** Replaces secrets and personal details. Apply it before text is stored, prompted or shown. */
export function mask(text: string): string {
  let masked = "";
  let position = 0;
  for (const { start, end } of sensitiveSpans(text)) {
    masked += text.slice(position, start) + MASK + "\n".repeat(text.slice(start, end).split("\n").length - 1);
    position = end;
  }
  return masked + text.slice(position);
}
