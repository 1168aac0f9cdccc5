import { BRINGS } from "../../dependencies/brings.ts";
import { wordSet } from "../../../../core/package/names.ts";
import type { Evaluator } from "../evaluator.ts";
import type { Failure } from "../language.ts";
import { REMOVED_NAMES } from "./removed-names.ts";
import { compareVersions, staysBefore, type Versions } from "./versions.ts";

interface Removal {
  library: string;
  version: string;
  python: string;
  replacement?: string;
}

const REMOVALS: ReadonlyMap<string, Removal> = new Map(
  REMOVED_NAMES.split("\n# ").slice(1).flatMap((section) => {
    const [heading, ...lines] = section.trim().split("\n");
    const [library, version, python] = heading!.split(" ") as [string, string, string];
    return lines.flatMap((line) => {
      const [names, owner] = line.split(": ").reverse();
      return names!.split(" ").map((word): [string, Removal] => {
        const [name, replacement] = word.split(">") as [string, string?];
        return [owner ? `${owner}.${name}` : name, {
          library,
          version,
          python,
          replacement: replacement?.replace(/\._$/, `.${name}`),
        }];
      });
    });
  }),
);

/** Nearly every library needs NumPy, but few set a newest version. These have done without one. */
const ANY_NUMPY = wordSet("scikit-learn pandas matplotlib seaborn torch torchvision opencv-python h5py transformers");

/** Whether a pin on `other` may keep an installer from taking the newest `library`. */
function mayHoldBack(other: string, library: string): boolean {
  if (library === "numpy" && ANY_NUMPY.has(other)) return false;
  return BRINGS.get(other)?.includes(library) ??
    !/^(?:tqdm|pyyaml|pillow|numpy|six|requests|networkx|einops)$/.test(other);
}

export function isRemoved(name: string): boolean {
  return REMOVALS.has(name);
}

/** Reports a name that the stated version of its library lacks, or today's where none is stated. */
export function checkRemoved(run: Evaluator, versions: Versions, name: string, line: number, failure: Failure): void {
  const removal = REMOVALS.get(name);
  if (!removal) return;
  const { library, version, python, replacement } = removal;
  // "Python 3" says nothing of 3.10, and a script's `python3` is no promise either.
  const stated = versions.of(library).filter((each) =>
    library !== "python" || each.version !== "3" || version === "3.0"
  );
  const pythons = versions.of("python").filter((each) => each.version !== "3");
  const pinned = stated.find((each) => /exact|least/.test(each.bound) && compareVersions(each.version, version) >= 0);
  if (stated.some((each) => staysBefore(each, version))) return;
  if (!pinned && pythons.some((each) => staysBefore(each, python))) return;
  const title = library === "python" ? "Python" : library;
  const shown = name.replace(/^builtins\./, "").replace(/\(\)\.(\w+)/, "($1=…)");
  const because = pinned
    ? `${pinned.entry.path} asks for ${title} ${pinned.version}`
    : `nothing holds ${title} to an older version`;
  const hold = library === "python" ? `say that it needs a Python before ${version}` : `pin ${library}<${version}`;
  run.report(line, failure, {
    kind: version === "3.0" && library === "python" ? "python-2" : "removed-api",
    message: `uses ${shown}, which was removed in ${title} ${version}, and ${because}`,
    fix: replacement ? `Use ${replacement} instead, or ${hold}.` : `Do without ${shown}, or ${hold}.`,
    // Other pins may hold this library back, and a reviewer's Python may be a few years old.
    certain: pinned !== undefined ||
      (!versions.hasImage &&
        (library === "python"
          ? compareVersions(version, "3.10") <= 0
          : !versions.pinned.some((other) => mayHoldBack(other, library)))),
  });
}
