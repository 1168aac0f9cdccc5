import { commandsOnLine } from "./shell-words.ts";
import { emptySyntax, type Source } from "./source.ts";
import type { Entry, Tree } from "../tree.ts";
import { anyOf } from "../words.ts";

export const DOCKERFILE = /dockerfile|^containerfile/i;
export const PIPELINE_FILE = /^(?:gnu)?makefile$|^snakefile$|^justfile$|^dvc\.yaml$|\.mk$/i;
const COMPOSE_FILE = /^(?:docker-)?compose[\w.-]*\.ya?ml$/i;
const RECIPE = anyOf(DOCKERFILE, PIPELINE_FILE, COMPOSE_FILE, /^singularity|\.def$/);
const MAX_RECIPES = 80;
const MAX_LINES = 3000;

const LONGEST_COMMAND = 8000;

/** Makefiles, Dockerfiles and their kin, as the shell commands that they run. */
export function recipesIn(tree: Tree): Source[] {
  const recipes = tree.settings(RECIPE);
  for (const entry of recipes.slice(MAX_RECIPES)) {
    tree.passOver(entry, "none", "is past the limit on how many build and container files are read");
  }
  return recipes.slice(0, MAX_RECIPES).map((entry) => {
    const lines = tree.linesUpTo(MAX_LINES, entry);
    if (lines.some(({ length }) => length > LONGEST_COMMAND)) {
      tree.passOver(entry, "part", `has a line of more than ${LONGEST_COMMAND} characters`);
    }
    return recipeOf(entry, lines.map((line) => line.slice(0, LONGEST_COMMAND)));
  });
}

function recipeOf(entry: Entry, lines: readonly string[]): Source {
  const recipe: Source = { ...emptySyntax(), entry, language: "shell", lines };
  for (let index = 0; index < lines.length; index++) {
    const line = index + 1;
    let text = lines[index]!;
    while (text.trimEnd().endsWith("\\") && index + 1 < lines.length && text.length < LONGEST_COMMAND) {
      const next = lines[++index]!;
      if (!next.trim().startsWith("#")) text = `${text.trimEnd().slice(0, -1)} ${next}`;
    }
    if (/^\s*(?:#|$)/.test(text)) continue;
    const assignment = /^(?:ENV |ARG |export )?([A-Za-z_]\w*)\s*[:?]?=\s*(.*)/.exec(text);
    if (assignment) recipe.assignments.push({ name: assignment[1]!, text: assignment[2]!, line });
    const goal = /^(?:rule +)?([\w./-]+) *:(?!=)(.*)/.exec(text);
    if (goal && PIPELINE_FILE.test(entry.name)) recipe.definitions.push({ name: goal[1]!, text: goal[2]!, line });
    const command = text.replace(/^\s*(?:RUN|CMD|ENTRYPOINT|(?:command|entrypoint|cmd|shell|script):)\s*|^\s*[@-]+/, "")
      .replace(/\$\((\w+)\)/g, "${$1}").replace(/^\[(.*)\]\s*$/, (_, list: string) => list.replaceAll(",", " "));
    for (const words of commandsOnLine(command)) recipe.commands.push({ words, text: command, line });
  }
  return recipe;
}
