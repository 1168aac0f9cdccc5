import type { PlainNode } from "../../code/plain-tree.ts";
import { constant, libraryCall, type Node, OPAQUE } from "../form.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "", "\\": "\\", "'": "'", '"': '"' };

export function lowerNumber({ text }: PlainNode): Node {
  const value = Number(text.replaceAll("_", ""));
  if (!Number.isFinite(value)) return OPAQUE;
  // `1.0` is written into a file's name with its point.
  return Number.isInteger(value) && /^[^xX]*[.eE]/.test(text)
    ? libraryCall("float", 0, constant(value))
    : constant(value);
}

/** `lower` gives the expressions inside an f-string. */
export function lowerString(node: PlainNode, lower: (node: PlainNode | undefined) => Node): Node {
  const prefix = node.children[0]?.text.toLowerCase() ?? "";
  const parts = node.children.flatMap((child): Node[] => {
    if (child.type === "string_content") {
      const text = prefix.includes("r")
        ? child.text
        : child.text.replace(/\\([^])/g, (all, one) => ESCAPES[one] ?? all);
      return [constant(prefix.includes("f") ? text.replace(/([{}])\1/g, "$1") : text, node.line)];
    }
    if (child.type !== "interpolation") return [];
    const [value, format] = [lower(child.field("expression")), child.field("format_specifier")];
    if (child.child("=") || child.field("type_conversion")) return [{ kind: "opaque", parts: [value] }];
    return [format ? libraryCall("format", child.line, value, constant(format.text.slice(1))) : value];
  });
  if (parts.length === 0) return constant("");
  return parts.length === 1 && !prefix.includes("f") ? parts[0]! : { kind: "text", parts };
}
