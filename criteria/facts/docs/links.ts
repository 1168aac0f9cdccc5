import type { Docs, Hit } from "./docs.ts";

export interface Link extends Hit {
  /** An address, or a path relative to the document. */
  target: string;
  /** The words that stand for it, where the format has them. */
  label: string;
}

const LINK = new RegExp(
  [
    /\[(?<label>[^[\]]{0,300}|!\[[^[\]]{0,200}\]\([^()]{0,400}\))\]\( ?<?(?<inline>(?:[^()<>]|\([^()]{0,100}\)){1,500}?)>?(?: ["'][^"']{0,200}["'])? ?\)/,
    /^\[(?<name>[^\]^]{1,200})\]: *<?(?<defined>[^\s>]{1,500})/,
    /`(?<text>[^`<]{1,300}) <(?<rst>[^>]{1,500})>`_/,
    /^\.\. (?:\|[^|]{1,80}\| )?(?:image|figure):: (?<directive>\S{1,500})/,
    /\b(?:href|src)=["'](?<attribute>[^"']{1,500})["']/,
    /(?<bare>\b(?:https?|ftp|s3|gs):\/\/[^\s<>"'`\])}]{3,500})/,
  ].map((pattern) => pattern.source).join("|"),
);

/** Links in any of the formats that READMEs are written in. In code, only full addresses are links. */
export function linksIn(docs: Docs): Link[] {
  return docs.find(LINK, { code: true, within: docs.all }).flatMap((hit) => {
    const { label, name, text, bare, ...targets } = hit.match.groups!;
    const target = bare?.replace(/(?<![.,;:*])[.,;:*]+$/, "") ?? Object.values(targets).find(Boolean)!.trim();
    const inCode = hit.passage.kind === "code" ||
      hit.passage.text.slice(0, hit.match.index).split("`").length % 2 === 0;
    return inCode && !/^\w+:\/\//.test(target) ? [] : [{ ...hit, target, label: label ?? name ?? text ?? "" }];
  });
}
