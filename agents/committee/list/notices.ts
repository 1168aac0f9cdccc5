import { mask } from "../../../core/sensitive/masking.ts";
import { printable, withoutSecrets } from "../../../core/sources/redact.ts";
import { listOf, shorten } from "../../../criteria/facts/words.ts";

const MAX_NAMED = 8;

/** A name or a cell's text, made safe for a message. */
export function shown(text: string): string {
  return shorten(printable(mask(withoutSecrets(text.slice(0, 1000))), []), 100);
}

/** "`lead`: a, b and c.", or nothing where there are no names. */
export function noticeOf(lead: string, names: readonly string[]): string[] {
  if (names.length === 0) return [];
  const named = names.map((name, index) => index < 2 * MAX_NAMED ? shown(name) : name);
  return [`${lead}: ${listOf(named, MAX_NAMED)}.`];
}
