import { Parser } from "saxen";
import { zipMembers } from "../archives/zip.ts";
import { asChunks, bytesOf } from "../bytes.ts";
import type { Member } from "../archives/member.ts";

export type Attributes = (name: string) => string | undefined;

/** Element and attribute names come without their prefix, which differs between the programs that write them. */
export interface XmlVisitor {
  open?(name: string, attribute: Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
}

type Decode = (text: string) => string;

/** Stops quietly where the XML does, since only the start of a large part is read. */
export function visitXml(xml: string, visitor: XmlVisitor): void {
  const parser = new Parser();
  parser.on("openTag", (name: string, attributes: () => Record<string, string>, decode: Decode) => {
    visitor.open?.(localName(name), (wanted) => {
      const all = attributes();
      const value = all[wanted] ?? Object.entries(all).find(([key]) => localName(key) === wanted)?.[1];
      return value === undefined ? undefined : decode(value);
    });
  });
  parser.on("closeTag", (name: string) => visitor.close?.(localName(name)));
  parser.on("text", (text: string, decode: Decode) => visitor.text?.(decode(text)));
  parser.on("cdata", (text: string) => visitor.text?.(text));
  parser.on("error", () => {});
  parser.parse(xml);
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** The parts of an Office or OpenDocument file, which is a zip of XML. */
export class Parts {
  #members = new Map<string, Member & { kind: "file" }>();

  static async of(bytes: Uint8Array): Promise<Parts> {
    const parts = new Parts();
    for await (const member of zipMembers(bytesOf(bytes))) {
      if (member.kind === "file") parts.#members.set(member.name.toLowerCase(), member);
    }
    return parts;
  }

  has(name: string): boolean {
    return this.#members.has(name.toLowerCase());
  }

  /** What the XML parts unpack to, together. */
  get xmlBytes(): number {
    return [...this.#members].reduce((sum, [name, { size = 0 }]) => sum + (/\.(?:xml|rels)$/.test(name) ? size : 0), 0);
  }

  /** At most `maxBytes` from a part's start. A missing part reads as empty. */
  async read(name: string, maxBytes: number): Promise<{ xml: string; complete: boolean }> {
    const member = this.#members.get(name.toLowerCase());
    const decoder = new TextDecoder();
    let xml = "";
    let size = 0;
    for await (const chunk of member ? asChunks(member.content()) : []) {
      xml += decoder.decode(chunk.subarray(0, maxBytes - size), { stream: true });
      size += chunk.length;
      if (size > maxBytes) return { xml, complete: false };
    }
    return { xml, complete: true };
  }
}
