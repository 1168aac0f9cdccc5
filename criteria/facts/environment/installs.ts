/** What the commands of pip, conda and their kin install, as the dry run meets them. */
import type { Run, Setup } from "../dry-run/trace.ts";
import { UNKNOWN } from "../paths.ts";
import type { Entry, Place } from "../tree.ts";
import { wordSet } from "../../../core/package/names.ts";

export interface Install {
  tool: "pip" | "conda";
  setup: Setup;
  run: Run;
  /** The shipped lists and project files that it installs. */
  manifests: Entry[];
  /** The packages that the command itself names. */
  operands: string[];
  /** The Python that it installs into, if this or an earlier command says. */
  python?: Python;
}

export interface Python extends Place {
  /** Such as `3.8`. */
  version: string;
  /** The docs allow later ones too. */
  orLater?: boolean;
}

const PROJECT_FILES = ["pyproject.toml", "setup.py", "setup.cfg"];
const LIST_OPTIONS = { pip: /^(?:-U?r|--requirement)$/, conda: /^(?:-f|--file)$/ };
const TAKES_A_VALUE = wordSet(`
  -r -Ur --requirement -c --constraint --channel -n --name -p --prefix --python -f --file --find-links -i --index-url
  --index --extra-index-url -t --target --trusted-host --no-binary --only-binary --upgrade-strategy --platform --root
  --src --cache-dir --proxy --timeout --retries --global-option --config-settings -C --use-deprecated --use-feature`);

/** In the order of the runs, which is that of the docs. */
export function installsOf(runs: readonly Run[]): Install[] {
  const pythons = new Map<string, Python | undefined>();
  return runs.flatMap((run) =>
    run.setups.flatMap((setup) => {
      const install = installOf(setup, run);
      if (!install) return [];
      // A container has its own Python, and each document or alternative may set up another.
      const scope = `${run.step?.purpose} ${
        (setup.context.isContained ? setup.entry : run.step?.entry ?? run.start)?.path
      }`;
      const version = install.operands.map(pythonIn).find(Boolean);
      if (version || setup.args.includes("create")) pythons.set(scope, version ? { ...setup, version } : undefined);
      return [{ ...install, python: pythons.get(scope) }];
    })
  );
}

/** The minor version that a conda spec holds Python to. */
export function pythonIn(spec: string): string | undefined {
  return /^(?:[\w-]+::)?python ?={1,2} ?([23]\.\d+)/.exec(spec)?.[1];
}

function installOf(setup: Setup, run: Run): Install | undefined {
  const { program, find } = setup;
  const args = setup.args.flatMap((word) => /^(--?[a-z-]+)=(.*)/.exec(word)?.slice(1) ?? [word]);
  const tool = /conda|mamba/.test(program) ? "conda" : "pip";
  const verb = args.findIndex((word) => /^(?:install|create|update|sync)$/.test(word));
  if (verb < 0 || !/^(?:pip\d?|conda|(?:micro)?mamba|uv|poetry)$/.test(program)) return undefined;
  if (program === "poetry" || (program === "uv" && args[0] !== "pip")) {
    return { tool, setup, run, manifests: [find("pyproject.toml")].filter((entry) => !!entry), operands: [] };
  }
  const words = args.slice(verb + 1);
  const lists = words.filter((_, at) => LIST_OPTIONS[tool].test(words[at - 1] ?? ""));
  if (args[0] === "env" && lists.length === 0) lists.push("environment.yml");
  const operands = words.filter((word, at) => !word.startsWith("-") && !TAKES_A_VALUE.has(words[at - 1] ?? ""));
  const projects = operands.filter((word) => tool === "pip" && /^\.|\//.test(word) && !word.includes(UNKNOWN))
    .flatMap((folder) => PROJECT_FILES.map((name) => `${folder.replace(/\[.*/, "")}/${name}`));
  return { tool, setup, run, operands, manifests: [...lists, ...projects].flatMap((path) => find(path) ?? []) };
}
