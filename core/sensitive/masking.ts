import { findPersonalDetails } from "./personal.ts";
import { findSecrets } from "./secrets.ts";
import type { Span } from "./span.ts";

export const MASK = "[masked]";

/** Values are looked up by so many of their first characters. A shorter one is too like a word to be masked. */
const KEY_LENGTH = 4;
/** A shorter value may be part of a word by chance, and is masked only where it stands alone. */
const DISTINCT_LENGTH = 10;

let knownValues = new Map<number, string[]>();

/**
 * Has these values masked wherever they stand, in place of any given before. A password that is known by the file or
 * the command that holds it has no form by which to tell it elsewhere. A process reads one package at a time.
 */
export function setKnownValues(values: Iterable<string>): void {
  knownValues = new Map();
  for (const value of new Set(values)) {
    if (value.length < KEY_LENGTH) continue;
    const key = keyAt(value, 0);
    if (!knownValues.get(key)?.push(value)) knownValues.set(key, [value]);
  }
}

/** The credentials in some text, for `setKnownValues`. */
export function secretValuesIn(passages: Iterable<{ text: string }>): string[] {
  const text = Array.from(passages, ({ text }) => text).join("\n");
  return findSecrets(text).map(({ start, end }) => text.slice(start, end));
}

/** For another process that is to mask what the package's code prints. */
export function getKnownValues(): string[] {
  return [...knownValues.values()].flat();
}

export function hasKnownValues(): boolean {
  return knownValues.size > 0;
}

function keyAt(text: string, offset: number): number {
  let key = 0;
  for (let at = offset; at < offset + KEY_LENGTH; at++) key = key << 7 | text.charCodeAt(at) & 127;
  return key;
}

function knownSpans(text: string): Span[] {
  const spans: Span[] = [];
  for (let start = 0; knownValues.size > 0 && start + KEY_LENGTH <= text.length; start++) {
    for (const value of knownValues.get(keyAt(text, start)) ?? []) {
      const end = start + value.length;
      if (!text.startsWith(value, start)) continue;
      const isInWord = /[\p{L}\d]/u.test((text[start - 1] ?? "") + (text[end] ?? ""));
      if (value.length >= DISTINCT_LENGTH || !isInWord) spans.push({ start, end });
    }
  }
  return spans;
}

/** The secrets and personal details in `text`, in order and without overlaps. */
export function sensitiveSpans(text: string): Span[] {
  const merged: Span[] = [];
  const spans = [...findSecrets(text), ...findPersonalDetails(text), ...knownSpans(text)];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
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
