/** Scripts that were saved with Windows line ends, which Linux and macOS take as part of each line. */
import type { Source } from "../code/source.ts";
import { cached } from "../lookups.ts";
import type { Entry, Tree } from "../tree.ts";
import type { Process } from "./process.ts";

/** The system looks for a program, and a shell for an option, whose name ends in a carriage return. */
const BROKEN_SHEBANG = /^#! ?(?:\S+(?: \w+)?|\S+sh -\w+) ?\r\n/;
/** With a carriage return these are no keywords, and the shell cannot parse the script. */
const BROKEN_KEYWORD = /^(?:fi|done|esac|[^#\n]{0,300}; ?(?:do|then))\r$/m;

const convertsLineEnds = cached(
  ({ language, lines }: Source) =>
    language === "shell" && lines.some((line) => /dos2unix|\b(?:sed|tr) .{0,40}\\r/.test(line)),
  new WeakMap(),
);

function startOf(entry: Entry, tree: Tree): string {
  return new TextDecoder().decode(tree.head(entry).subarray(0, 8192));
}

/** Reports a script that its line ends keep from running. Without an `interpreter`, it is started by its own name. */
export function checkLineEnds(file: Entry, interpreter: string | undefined, process: Process): void {
  const { world, run } = process;
  const { tree } = world.shipped;
  const start = startOf(file, tree);
  if (!start.includes("\r\n")) return;
  const isForShell = world.code.of(file)?.language === "shell" && (interpreter?.endsWith("sh") ?? true);
  if (!(interpreter === undefined && BROKEN_SHEBANG.test(start)) && !(isForShell && BROKEN_KEYWORD.test(start))) return;
  const doc = run.step?.passage?.entry;
  // Docs that know of it give a cure.
  if (doc && /dos2unix|\\r|\bCRLF\b/i.test(tree.content(doc))) return;
  // Git on Windows converts every text file, the docs too, in that copy alone. So that fails no criterion.
  const mayBeCheckout = doc === undefined || startOf(doc, tree).includes("\r\n");
  process.report({
    entry: file,
    line: 1,
    reach: mayBeCheckout ? "guarded" : "always",
    kind: "windows-line-ends",
    message: "has Windows line ends, with which it does not run on Linux or macOS",
    fix: `Save ${file.path} with LF line ends. With Git, "${file.name} text eol=lf" in .gitattributes keeps them.`,
    certain: !mayBeCheckout && !world.code.sources.some(convertsLineEnds),
  });
}
