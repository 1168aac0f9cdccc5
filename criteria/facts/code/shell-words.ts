const WORD = /(?:"(?:[^"\\]|\\[^])*"?|'[^']*'?|\\[^]|[^\s"'\\])+/g;
/** A quote that is never closed is dropped alone. */
const QUOTED = /"([^"]*)"|'([^']*)'|["']/g;
/** Each command is searched along with the text of its whole line. */
const MAX_ON_A_LINE = 100;

/** Splits one command into words, without their quotes. Backslashes stay, as they may be a Windows path's. */
export function shellWords(command: string): string[] {
  const words = command.replace(/\\\r?\n/g, " ").match(WORD) ?? [];
  return words.map((word) =>
    word.replace(QUOTED, (_, double, single) => double ?? single ?? "").replaceAll("\\ ", " ")
  );
}

/**
 * The commands on a line that may not be valid shell, as lines of READMEs, Makefiles and Dockerfiles often are not:
 * `<placeholders>` and prompts would derail a real parser.
 */
export function commandsOnLine(line: string): string[][] {
  const commands: string[][] = [[]];
  for (const word of shellWords(line.replace(/^\s*(?:\(\w+\) ?)?(?:[$%>]|PS>) +/, ""))) {
    if (word.startsWith("#")) break;
    if (/^(?:&&?|\|\|?|;)$/.test(word)) commands.push([]);
    else if (word.endsWith(";")) commands.at(-1)!.push(word.slice(0, -1)), commands.push([]);
    else commands.at(-1)!.push(word);
  }
  return commands.filter((words) => words.length > 0).slice(0, MAX_ON_A_LINE);
}

const PREFIX = /^(?:sudo|nohup|time|exec|env|nice|srun|xvfb-run|then|do|call|\w+=.*)$/;

/** A command without what merely wraps it: `sudo`, `CUDA_VISIBLE_DEVICES=0`, `poetry run`. */
export function bareCommand(words: readonly string[]): string[] {
  let start = 0;
  while (start < words.length) {
    if (PREFIX.test(words[start]!) || (start > 0 && words[start]!.startsWith("-"))) start++;
    else if (/^(?:poetry|pipenv|uv|pdm|pixi)$/.test(words[start]!) && words[start + 1] === "run") start += 2;
    else break;
  }
  return words.slice(start);
}

/** One of `paths` that has spaces, and that a command which is typed in `folder` gives without quotes. */
export function unquotedName(command: string, folder: string, paths: readonly string[]): string | undefined {
  if (/["']/.test(command)) return undefined;
  const start = folder === "" || folder === "." ? "" : `${folder}/`;
  return paths.filter((path) => path.startsWith(start)).map((path) => path.slice(start.length))
    .find((name) => name.includes(" ") && `${command} `.includes(` ${name} `));
}
