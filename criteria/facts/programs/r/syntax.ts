import type { PlainNode } from "../../code/plain-tree.ts";
import { shorten } from "../../words.ts";
import type { SyntaxFault } from "../form.ts";

const RESERVED = /^(?:else|in)$/;
/** Each escape, with the character after a backslash that R does not know as its group. */
const ESCAPE = /\\(?:[nrtbafv\\'"`0-7 \n]|x[\da-fA-F]|[uU]\{?[\da-fA-F]|([^]))/g;

/** The first thing that R's parser would refuse. The grammar lets several such things pass. */
export function syntaxFault(
  root: PlainNode,
  code: string,
  isIgnored: (line: number) => boolean,
): SyntaxFault | undefined {
  const search = (node: PlainNode): SyntaxFault | undefined => {
    const own = faultOf(node, code);
    if (own) return isIgnored(own.line) ? undefined : own;
    if (node.type === "string") return undefined;
    for (const child of node.children) {
      const found = child.isNamed && search(child);
      if (found) return found;
    }
  };
  return search(root) ?? (root.hasError ? unbalanced(code, isIgnored) : undefined);
}

/** For a file that is not UTF-8. R lets that pass in comments, and on a system whose own encoding it is. */
export function encodingFault(lines: readonly string[]): SyntaxFault | undefined {
  const index = lines.findIndex((line) => /[^\t -~]/.test(line.split("#", 1)[0]!));
  const message = "the file is not saved as UTF-8, and R on Linux and macOS refuses the letters on this line";
  return index < 0 ? undefined : { line: index + 1, message, certain: false, fix: "Save the file as UTF-8." };
}

function faultOf(node: PlainNode, code: string): SyntaxFault | undefined {
  const at = ({ line }: PlainNode, message: string, certain = true): SyntaxFault => ({ line, message, certain });
  const start = (of: PlainNode): string =>
    shorten(code.slice(of.start, Math.min(of.end, of.start + 40)).split("\n")[0]!, 30);
  switch (node.type) {
    case "ERROR":
      return badEscape(node.text.slice(0, 300), node.line) ?? unbalanced(code, () => false) ??
        at(node, `R does not expect \`${start(node)}\` here`);
    case "identifier":
      return RESERVED.test(node.text)
        ? at(node, `\`${node.text}\` starts a statement; outside braces it must follow \`}\` on the same line`)
        : /^[^`]*[“”‘’]/.test(node.text)
        ? at(node, "it has curly quotes where straight ones are needed")
        : undefined;
    case "string":
      return /^["']/.test(node.text) ? badEscape(node.text, node.line) : undefined;
    case "program":
    case "braced_expression": {
      const { parts } = node;
      const joined = parts.find((part, index) =>
        index > 0 && part.type !== "ERROR" && parts[index - 1]!.type !== "ERROR" &&
        /^[ \t]*$/.test(code.slice(parts[index - 1]!.end, part.start))
      );
      const first = joined && parts.find((part) => part.type === "ERROR");
      return joined && !(first && first.start < joined.start)
        ? at(joined, `nothing separates \`${start(joined)}\` from what is before it`)
        : undefined;
    }
  }
}

function badEscape(text: string, line: number): SyntaxFault | undefined {
  const escape = text.matchAll(ESCAPE).find(([, unknown]) => unknown);
  if (!escape || !/["']/.test(text.slice(0, escape.index))) return undefined;
  return { line, message: `${escape[0]} in a string is no escape; write / or \\\\ in a path`, certain: true };
}

/** A bracket or a quote without its partner. */
function unbalanced(code: string, isIgnored: (line: number) => boolean): SyntaxFault | undefined {
  // A raw string follows rules of its own.
  if (/\b[rR]["']-*[([{]/.test(code)) return undefined;
  const open: { mark: string; line: number }[] = [];
  let line = 1;
  const fault = (at: number, message: string): SyntaxFault | undefined =>
    isIgnored(at) ? undefined : { line: at, message, certain: true };
  for (
    const [token] of code.matchAll(/#.*|"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\[^])*'?|`[^`]*`?|%[^%\n]{0,20}%|[()[\]{}\n]/g)
  ) {
    if ("([{".includes(token)) open.push({ mark: token, line });
    else if (")]}".includes(token)) {
      const last = open.pop();
      if (!last) return fault(line, `this ${token} closes nothing`);
      if ("([{".indexOf(last.mark) !== ")]}".indexOf(token)) {
        return fault(last.line, `this ${last.mark} is still open at the ${token} of line ${line}`);
      }
    } else if (/^["']/.test(token) && (token.length === 1 || token.at(-1) !== token[0])) {
      return fault(line, "this quote is never closed");
    } else line += token.split("\n").length - 1;
  }
  return open[0] && fault(open[0].line, `this ${open[0].mark} is never closed`);
}
