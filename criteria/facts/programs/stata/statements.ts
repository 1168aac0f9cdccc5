import { emptySyntax, LONGEST_TEXT, type Snippet, type Syntax } from "../../code/source.ts";

/** The options of a graph can be longer, but hold nothing that is followed. */
const MAX_STATEMENT = 6000;
const LEXEME = /\/\*|\*\/|(?<!\S)\/\/.*|"[^"\n]*"?|[;\n]|[^\n;"/*]+|[^]/g;
const DELIMIT = /^\s*# ?d(?:e|el|eli|elim|elimi|elimit)?\b/;

const PREFIX =
  /^(?:(cap(?:t|tu|tur|ture)?)\b|(?:qui(?:e|et|etl|etly)?|n(?:o|oi|ois|oisi|oisil|oisily)?|(?:no)?varabbrev|nobreak)\b(?! ?=)|(?:by|bys|byso|bysor|bysort|xi|eststo|svy|version|frame|mi estimate)\b[^:"]{0,200}:) ?:? ?/;

/** A command without `capture`, `quietly` and the like before it. */
export function withoutPrefixes(statement: string): { text: string; isCaptured: boolean } {
  let [text, isCaptured] = [statement, false];
  for (let prefix = PREFIX.exec(text); prefix; prefix = PREFIX.exec(text)) {
    isCaptured ||= prefix[1] !== undefined;
    text = text.slice(prefix[0].length);
  }
  return { text, isCaptured };
}

/** Splits a do-file into commands, which end with their lines unless `///` or `#delimit ;` says otherwise. No grammar for Stata is on npm. */
export function splitStata(code: string): { statements: Snippet[]; syntax: Syntax } {
  const [syntax, statements] = [emptySyntax(), [] as Snippet[]];
  let [pending, start, line, depth, comment] = ["", 1, 1, 0, { text: "", line: 1 }];
  let [bySemicolon, isCarried] = [false, false];
  const end = (): void => {
    const text = pending.replace(/\s+/g, " ").trim();
    pending = "";
    if (DELIMIT.test(text)) bySemicolon = !/\bcr\b/.test(text);
    else if (text.startsWith("*")) syntax.comments.push({ text: text.slice(0, LONGEST_TEXT), line: start });
    else if (text !== "") statements.push({ text, line: start });
  };
  const lexemes = new RegExp(LEXEME);
  for (let found = lexemes.exec(code); found; found = lexemes.exec(code)) {
    let [lexeme] = found;
    // In a comment, a quote or a pair of slashes is like any other mark.
    if ((depth > 0 && /^(?:"|\/\/)/.test(lexeme)) || (lexeme[0] === '"' && pending[0] === "*")) {
      lexeme = lexeme.slice(0, lexeme[0] === '"' ? 1 : 2);
      lexemes.lastIndex = found.index + lexeme.length;
    }
    if (lexeme === "/*" && depth++ === 0) comment = { text: "", line };
    if (depth > 0) {
      if (comment.text.length < LONGEST_TEXT) comment.text += lexeme;
      if (lexeme === "*/" && --depth === 0) {
        syntax.comments.push(comment);
        if (pending !== "") pending += " ";
      }
    } else if (lexeme.startsWith("//")) {
      isCarried = lexeme.startsWith("///");
      if (lexeme.length > 3) syntax.comments.push({ text: lexeme.slice(0, LONGEST_TEXT), line });
    } else if (lexeme === "\n") {
      if (isCarried || (bySemicolon && !DELIMIT.test(pending.slice(0, 20)))) pending &&= `${pending} `;
      else end();
      isCarried = false;
    } else if (lexeme === ";" && bySemicolon) end();
    else if (pending.length < MAX_STATEMENT) {
      if (pending === "") [start, lexeme] = [line, lexeme.trimStart()];
      if (lexeme[0] === '"' && pending[0] !== "*" && lexeme.length > 1) {
        syntax.strings.push({ text: lexeme.slice(1, LONGEST_TEXT).replace(/"$/, ""), line });
      }
      pending += lexeme;
    }
    if (lexeme === "\n") line++;
  }
  end();
  if (depth > 0) syntax.comments.push(comment);
  for (const statement of statements) note(statement, syntax);
  return { statements, syntax };
}

function note({ text: whole, line }: Snippet, syntax: Syntax): void {
  const { text } = withoutPrefixes(
    whole.slice(0, LONGEST_TEXT).replace(
      /^(?:else )?(?:if\b[^{]{0,200}? (?=(?:do|run|cd|global|local|ssc|net) ))?/,
      "",
    ),
  );
  const words = wordsOf(text).map(unquoted);
  if (words.length === 0) return;
  syntax.commands.push({ words, text, line });
  const macro = /^(?:gl|glo|glob|global|loc|local|scalar) (\w+) ?=? ?(.*)/.exec(text);
  if (macro) syntax.assignments.push({ name: macro[1]!, text: macro[2]!, line });
  const program = definedBy(text);
  if (program) syntax.definitions.push({ name: program, text: "", line });
}

/** The program that a statement starts to define. */
export function definedBy(text: string): string | undefined {
  return /^pr(?:o|og|ogr|ogra|ogram)? (?!(?:drop|dir|list)\b)(?:de(?:f|fi|fin|fine)? )?([^\s,]+)/.exec(text)?.[1];
}

/** Words, with quotes and brackets holding theirs together. A comma outside them is a word. */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  let [word, depth] = ["", 0];
  for (const [piece] of text.matchAll(/`"(?:[^"]|"(?!'))*(?:"')?|"[^"]*"?|[^\s"`(),]+|[^]/g)) {
    if (piece === "(") depth++;
    else if (piece === ")" && depth > 0) depth--;
    if (depth > 0 || !/^[\s,]$/.test(piece)) word += piece;
    else {
      words.push(...[word, piece.trim()].filter(Boolean));
      word = "";
    }
  }
  return word ? [...words, word] : words;
}

export function unquoted(word: string): string {
  return word.replace(/`"|"'|"/g, "");
}
