/** Declares undeclared libraries, but only where the registry's build is sure to be the one that the code needs. */
import { mask } from "../../core/sensitive/masking.ts";
import { normalName } from "../facts/dependencies/declared.ts";
import { DISTRIBUTIONS } from "../facts/dependencies/knowledge.ts";
import type { Need } from "../facts/dependencies/needs.ts";
import type { Facts } from "../facts/facts.ts";
import type { Change } from "./recheck.ts";
import { ON_CRAN, ON_PYPI } from "./registry-names.ts";

interface List {
  file: string;
  existing: RegExp;
  comment: string;
  line(name: string): string;
  /** Another name may be a stranger's package, or nobody's. */
  isInRegistry(name: string): boolean;
  /** Installs something from a repository or a file, which may bring any module under any name. */
  fromSource: RegExp;
}

const RENAMED_ON_PYPI = new Set([...DISTRIBUTIONS.values()].map(([usual]) => usual));
const NOTE = "From the code's imports. TODO: give the versions that you used.";

const LISTS: Partial<Record<Need["ecosystem"], List>> = {
  Python: {
    file: "requirements.txt",
    existing: /^requirements\.txt$/i,
    comment: "#",
    line: (name) => name,
    isInRegistry: (name) => ON_PYPI.has(name) || RENAMED_ON_PYPI.has(name),
    fromSource:
      /\bgit\+\w|\.whl\b|\bsetup\.py (?:install|develop)|(?:^|\s)(?:-e|--editable) (?!\.(?:\s|\[|`|$))|\bpip3? install \.{0,2}\/|\bcd .{0,200}\bpip3? install/m,
  },
  R: {
    file: "install.R",
    existing: /^install(?:[-_]packages)?\.r$/i,
    comment: "#",
    line: (name) => `install.packages("${name}")`,
    isInRegistry: (name) => ON_CRAN.has(name),
    // One that comes from a code host is named in the call.
    fromSource: /\binstall_(?:local|url)\(|\bR CMD INSTALL\b|\brepos ?= ?NULL/,
  },
  Stata: {
    file: "install.do",
    existing: /^install(?:[-_]packages)?\.do$/i,
    comment: "*",
    line: (name) => `ssc install ${name}`,
    // These names come from a table of published commands.
    isInRegistry: () => true,
    fromSource: /\b(?:net|github) install\b/,
  },
};

/** Adds to the topmost list of each kind. A package that keeps its list in another form gets no second one. */
export function declarationsFor(facts: Facts): { changes: Change[]; byHand: string[] } {
  const { dependencies: { declared, undeclared }, tree } = facts;
  const result = { changes: [] as Change[], byHand: [] as string[] };
  const setup = setupText(facts);
  // The authors' own build of a library is named somewhere: in the docs, a set-up script or a folder's name.
  const named = `-${normalName([setup, ...tree.folders].join(" ").replace(/\W+/g, "-"))}-`;
  for (const [ecosystem, missing] of Map.groupBy(undeclared, ({ ecosystem }) => ecosystem)) {
    const list = LISTS[ecosystem];
    if (!list) continue;
    const [existing] = tree.entries.filter(({ name, role }) => role !== "aside" && list.existing.test(name))
      .sort((a, b) => a.path.length - b.path.length);
    const other = declared.find((each) => each.ecosystem === ecosystem && each.entry.role === "settings")?.entry;
    const mayAdd = (existing || !other) && !list.fromSource.test(setup);
    const isSure = ({ name, names }: Need): boolean =>
      mayAdd && list.isInRegistry(name) && !names.some((each) => named.includes(`-${normalName(each)}-`));
    const [sure, unsure] = [true, false].map((wanted) =>
      missing.filter((need) => isSure(need) === wanted).map(({ name }) => name)
    ) as [string[], string[]];
    const file = existing?.path ?? other?.path ?? list.file;
    const append = [`${list.comment} ${NOTE}`, ...sure.map(list.line)];
    if (sure.length > 0) {
      result.changes.push({
        repairs: [{ file, append, says: `declares ${sure.join(", ")}` }],
        leaves: ({ kind, subject }) => kind === "undeclared-dependency" && sure.includes(subject),
      });
    }
    if (unsure.length > 0) {
      result.byHand.push(mask(`${file}: declare ${unsure.join(", ")}, from where you installed each`));
    }
  }
  return result;
}

/** All that may tell how the software is set up. */
function setupText({ docs, code, recipes, tree }: Facts): string {
  const scripts = code.sources.filter(({ language, entry }) =>
    language === "shell" || /install|setup/i.test(entry.name)
  );
  const settings = tree.settings(/^\.gitmodules$|^dockerfile|requirements|environment|^pyproject|^DESCRIPTION$/i);
  const files = [...docs.guides, ...scripts, ...recipes].map(({ entry }) => entry);
  return [...files, ...settings].map((entry) => tree.content(entry)).join("\n");
}
