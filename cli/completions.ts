/** Writes a shell's completions from the commands themselves, so that they cannot fall behind. */
import type { Command } from "commander";

interface Completable {
  /** "evidence show". Empty for the program. */
  path: string;
  subcommands: string[];
  flags: { name: string; takesValue: boolean; choices: readonly string[] }[];
}

export const SHELLS = ["bash", "zsh", "fish"] as const;

export function completionScript(program: Command, shell: typeof SHELLS[number]): string {
  const commands = completablesOf(program, []);
  if (shell === "fish") return fishScript(commands);
  return `${shell === "zsh" ? "autoload -U +X bashcompinit && bashcompinit\n" : ""}${bashScript(commands)}`;
}

function completablesOf(command: Command, path: string[]): Completable[] {
  const flags = command.options.flatMap(({ long, required, argChoices }) =>
    long ? [{ name: long, takesValue: required, choices: argChoices ?? [] }] : []
  );
  return [
    { path: path.join(" "), subcommands: command.commands.map((sub) => sub.name()), flags },
    ...command.commands.flatMap((sub) => completablesOf(sub, [...path, sub.name()])),
  ];
}

/** Where it offers nothing, the shell offers files. */
function bashScript(commands: Completable[]): string {
  const cases = commands.toSorted((a, b) => b.path.length - a.path.length).map(({ path, subcommands, flags }) => {
    const values = flags.filter(({ takesValue }) => takesValue).map(({ name, choices }) =>
      `${name}) offers="${choices.join(" ")}" ;;`
    );
    const rest = `*) case $word in -*) offers="${flags.map(({ name }) => name).join(" ")} --help" ;; *) offers="${
      subcommands.join(" ")
    }" ;; esac ;;`;
    return `    "${path && `${path} `}"*) case $previous in ${[...values, rest].join(" ")} esac ;;`;
  });
  return `_reprojury() {
  local word=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]} typed="" offers at
  for ((at = 1; at < COMP_CWORD; at++)); do typed+="\${COMP_WORDS[at]} "; done
  case $typed in
${cases.join("\n")}
  esac
  COMPREPLY=($(compgen -W "$offers" -- "$word"))
}
complete -o default -F _reprojury reprojury
`;
}

function fishScript(commands: Completable[]): string {
  return commands.flatMap(({ path, subcommands, flags }) => {
    const seen = path === ""
      ? ["__fish_use_subcommand"]
      : path.split(" ").map((name) => `__fish_seen_subcommand_from ${name}`);
    const complete = (conditions: string[], offer: string): string =>
      `complete -c reprojury -n '${conditions.join("; and ")}' ${offer}\n`;
    const names = subcommands.join(" ");
    return [
      ...names ? [complete([...seen, `not __fish_seen_subcommand_from ${names}`], `-f -a '${names}'`)] : [],
      ...flags.map(({ name, takesValue, choices }) =>
        complete(
          seen,
          `-l ${name.slice(2)}${choices.length > 0 ? ` -x -a '${choices.join(" ")}'` : takesValue ? " -r" : ""}`,
        )
      ),
    ];
  }).join("");
}
