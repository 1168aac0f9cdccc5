export interface Token {
  kind: "name" | "number" | "string" | "mark" | "break" | "end-of-file";
  text: string;
  line: number;
  /** A blank stands before it, which separates items between square brackets. */
  isSpaced: boolean;
  /** The words after a name that starts a statement such as `load data.mat x`. */
  words?: string[];
}

/** The code is not MATLAB as this parser knows it. It is `certain` where MATLAB surely refuses it too. */
export class Refusal extends Error {
  constructor(readonly line: number, message: string, readonly certain: boolean) {
    super(message);
  }
}

export const KEYWORD =
  /^(?:if|elseif|else|end|for|parfor|while|do|until|switch|case|otherwise|try|catch|function|return|break|continue|global|persistent|spmd|classdef|end(?:if|for|while|switch|function|_try_catch|_unwind_protect)|unwind_protect(?:_cleanup)?)$/;
const LEXEME =
  /[ \t\r\f\v\u00a0\ufeff]+|\.\.\..*\n?|[%#].*|[A-Za-z_]\w*|0[xb][\da-f]+\w*|(?:\d+(?:\.(?![*/\\^']|\.\.)\d*)?|\.\d+)(?:[ed][-+]?\d+)?[ij]?|&&|\|\||[=~!<>+*/-]=|\.[*/\\^']|[^]/iy;
const SINGLE_QUOTED = /'(?:[^'\n]|'')*'/y;
const DOUBLE_QUOTED = /"(?:[^"\n]|"")*"/y;
/** What follows a name in the command form: a blank, and then neither `=`, a bracket, nor an operator and a blank. */
const COMMAND =
  /[ \t]+(?![ \t=(%;,\n]|\.\.\.|[-+*/\\^<>&|~!.:=]{1,3}[ \t]|[-+*/]=|$)((?:'[^'\n]*'|"[^"\n]*"|\([^()\n]*\)|[^\n;,%])+)/y;
const PARTNERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

/** Throws `Refusal` at an open quote or bracket. Takes Octave's spellings too. No grammar for MATLAB is on npm. */
export function tokensOf(source: string): Token[] {
  const code = withoutBlockComments(source);
  const [tokens, open] = [[] as Token[], [] as Token[]];
  let [at, line, isSpaced] = [0, 1, false];
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const found = pattern.exec(code);
    if (found) at = pattern.lastIndex;
    return found;
  };
  const push = (kind: Token["kind"], text: string): Token => {
    tokens.push({ kind, text, line, isSpaced });
    isSpaced = false;
    return tokens.at(-1)!;
  };
  while (at < code.length) {
    const last = tokens.at(-1);
    const startsStatement = open.length === 0 &&
      (!last || last.kind === "break" || (last.kind === "name" && /^(?:try|else|otherwise)$/.test(last.text)));
    const isInList = /[[{]/.test(open.at(-1)?.text ?? "");
    const followsValue = last &&
      (/number|string/.test(last.kind) || /^(?:[)\]}]|\.?')$/.test(last.text) ||
        (last.kind === "name" && (!KEYWORD.test(last.text) || open.length > 0)));
    if (code[at] === '"' || (code[at] === "'" && !(followsValue && !(isSpaced && isInList)))) {
      const quote = code[at]!;
      const found = take(quote === '"' ? DOUBLE_QUOTED : SINGLE_QUOTED);
      if (!found) throw new Refusal(line, "this quote is never closed", quote === "'");
      push("string", found[0].slice(1, -1).replaceAll(quote + quote, quote));
      continue;
    }
    if (code[at] === "!" && startsStatement) {
      push("name", "system").words = [take(/.*/y)![0].slice(1)];
      continue;
    }
    const [text] = take(LEXEME)!;
    if (/^(?:[^\S\n]|\.\.\.|[%#])/.test(text)) isSpaced = true;
    else if (text === "\n" && open.at(-1)?.text === "(") {
      // Octave lets a call run on over lines, and MATLAB lets it after a continuation and a comment.
      isSpaced = true;
    } else if (/^[\n;,]$/.test(text)) push(open.length === 0 ? "break" : "mark", text);
    else if (/^[A-Za-z_]/.test(text)) {
      const token = push("name", text);
      const rest = startsStatement && !KEYWORD.test(text) ? take(COMMAND)?.[1] : undefined;
      if (rest) {
        token.words = rest.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g)?.map((word) => word.replace(/['"]/g, "")) ?? [];
      }
      // The rest of the command is on the next line.
      if (token.words?.at(-1)?.endsWith("...")) {
        line += take(/(?:\n.*\.\.\.[ \t]*(?=\n))*\n.*/y)?.[0].match(/\n/g)?.length ?? 0;
      }
    } else {
      const token = push(/^\.?\d/.test(text) ? "number" : "mark", text);
      if ("([{".includes(text)) open.push(token);
      else if (PARTNERS[text]) {
        const partner = open.pop();
        if (!partner) throw new Refusal(line, `this ${text} closes nothing`, true);
        if (partner.text !== PARTNERS[text]) {
          throw new Refusal(partner.line, `this ${partner.text} is still open at the ${text} of line ${line}`, true);
        }
      }
    }
    if (text.endsWith("\n")) line++;
  }
  if (open[0]) throw new Refusal(open[0].line, `this ${open[0].text} is never closed`, true);
  push("end-of-file", "");
  return tokens;
}

function withoutBlockComments(code: string): string {
  let depth = 0;
  return code.split("\n").map((line) => {
    const mark = line.length < 200 ? line.trim() : "";
    if (/^[%#]\{$/.test(mark)) depth++;
    const isComment = depth > 0;
    if (/^[%#]\}$/.test(mark) && depth > 0) depth--;
    return isComment ? "" : line;
  }).join("\n");
}
