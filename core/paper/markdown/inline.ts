import MarkdownIt from "markdown-it";
import { PAPER_LIMITS } from "../limits.ts";

const { unescapeAll } = new MarkdownIt().utils;
const DEFINITION = /^ {0,3}\[([^\]^]{1,100})\]: *<?([^\s>]+)/;
const LINK = /\[([^[\]]{0,300})\]\(<?((?:[^()\s>]|\([^()\s]{0,100}\)){1,500})>?[^()\n]{0,200}\)/g;
const ANCHOR = /<a [^<>\n]{0,200}?href=["']([^"'\s]{1,500})["'][^<>\n]{0,200}>([^]{0,300}?)<\/a>/gi;
const TAG = /<\/?(?:a|b|i|p|br|em|strong|code|span|div|sub|sup|img|center)(?: [^<>\n]{0,500})?\/?>/gi;

/** Gives the address of a `[words][name]` link by its name. */
type Targets = (name: string) => string | undefined;

export function linkTargetsIn(lines: readonly string[]): Targets {
  const targets = new Map(lines.flatMap((line) => {
    const [, name, url] = DEFINITION.exec(line) ?? [];
    return name ? [[name.toLowerCase(), url!] as const] : [];
  }));
  // A short name may stand for a long address any number of times.
  let room: number = PAPER_LIMITS.characters;
  return (name) => {
    const url = targets.get(name.toLowerCase());
    return url && (room -= url.length) >= 0 ? url : undefined;
  };
}

/** Text without its markup, on the same lines. A link becomes its words and then its address. */
export function plain(text: string, targets?: Targets): string {
  const linked = (words: string, url: string): string => url.includes(words) ? url : `${words} (${url})`;
  return text.replace(/!\[([^[\]]{0,500})\]\([^()\n]{0,500}\)/g, "$1")
    .replace(LINK, (_, words: string, url: string) => linked(words, url))
    .replace(ANCHOR, (_, url: string, words: string) => linked(words, url))
    .replace(/\[([^[\]^]{1,300})\](?:\[([^[\]\n]{0,100})\])?/g, (whole, words: string, name?: string) => {
      const url = targets?.(name || words);
      return url ? linked(words, url) : whole;
    })
    .replace(/<(https?:[^\s<>]{1,800})>|\\url\{([^\s{}]{1,800})\}/g, "$1$2").replace(TAG, "")
    .replace(/(?<![^\s(])(_{1,2})([^\s_](?:.{0,300}?[^\s_])?)\1(?![^\s.,;:)])/g, "$2")
    .replace(/(?<![\d\\])\*{1,3}|(?<!\\)\*{1,3}(?!\d)|`/g, "")
    .split("\n").map((line) => unescapeAll(line).replaceAll("\n", " ")).join("\n");
}
