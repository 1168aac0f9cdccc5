/** Writes a shell's completions from the commands themselves, so that they cannot fall behind. */
import type { Command } from "commander";

interface Completable {
  /** "evidence show". Empty for the program. */
  path: string;
  /** What may follow it at once: its subcommands, or the choices of its first argument. */
  words: readonly string[];
  flags: { name: string; takesValue: boolean; choices: readonly string[] }[];
}

export const SHELLS = ["bash", "zsh", "fish"] as const;

/** Without `compinit`, which a new user's .zshrc may lack, zsh cannot register a completion. */
const ZSH_AS_BASH = `(( $+functions[compdef] )) || { autoload -Uz compinit && compinit; }
autoload -U +X bashcompinit && bashcompinit
`;

/** Whether the words that follow the program's name match a pattern. */
const FISH_TYPED = `function __reprojury_typed
  set -l words (commandline -opc)
  set -e words[1]
  string match -q -- $argv[1] "$words "
end
`;

export function completionScript(program: Command, shell: typeof SHELLS[number]): string {
  const commands = completablesOf(program, []);
  if (shell === "fish") return fishScript(commands);
  return (shell === "zsh" ? ZSH_AS_BASH : "") + bashScript(commands);
}

function completablesOf(command: Command, path: string[]): Completable[] {
  const flags = command.createHelp().visibleOptions(command).flatMap(({ long, required, argChoices }) =>
    long ? [{ name: long, takesValue: required, choices: argChoices ?? [] }] : []
  );
  const words = command.registeredArguments[0]?.argChoices ?? command.commands.map((sub) => sub.name());
  return [
    { path: path.join(" "), words, flags },
    ...command.commands.flatMap((sub) => completablesOf(sub, [...path, sub.name()])),
  ];
}

/** Where it offers nothing, the shell offers files. */
function bashScript(commands: Completable[]): string {
  const cases = commands.toSorted((a, b) => b.path.length - a.path.length).map(({ path, words, flags }) => {
    const values = flags.filter(({ takesValue }) => takesValue).map(({ name, choices }) =>
      `${name}) offers="${choices.join(" ")}" ;;`
    );
    const names = flags.map(({ name }) => name).join(" ");
    const rest = `*) case $word in -*) offers="${names}" ;; *) offers="${words.join(" ")}" ;; esac ;;`;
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
  const lines = commands.flatMap(({ path, words, flags }) => {
    const typed = words.length > 0 ? `${path} ` : `${path} *`;
    const offers = flags.map(({ name, takesValue, choices }) =>
      `-l ${name.slice(2)}${choices.length > 0 ? ` -x -a '${choices.join(" ")}'` : takesValue ? " -r" : ""}`
    );
    if (words.length > 0) offers.push(`-f -a '${words.join(" ")}'`);
    return offers.map((offer) => `complete -c reprojury -n '__reprojury_typed "${typed}"' ${offer}\n`);
  });
  return FISH_TYPED + lines.join("");
}
