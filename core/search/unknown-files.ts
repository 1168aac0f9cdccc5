import { mask } from "../sensitive/masking.ts";
import { baseName, depthOf, folderOf, isNamedAsDocumentation, isNamedAsTable, roleOf } from "../package/names.ts";
import type { Package } from "../package/types.ts";

/** A text file whose name does not say what it is for. Its text is masked. */
export interface UnknownFile {
  path: string;
  opening: string;
}

const MAX_FILES = 8;
const OPENING_LINES = 8;
const OPENING_LENGTH = 400;
const KNOWN_NAME =
  /^\.|file$|^(?:copying|notice|authors|contributors|description|namespace|version|manifest|changelog|news|citation)\b|\.(?:txt|json|xml|html?|css|svg|eps|ps|sty|cls|bst|log|out|fasta|fa|pdb|rproj|in)$/i;

/** The shallowest few, and one of each ending in a folder, since a model takes seconds for each. */
export function unknownFiles(pkg: Package): UnknownFile[] {
  const unknown = pkg.files.filter(({ path, form, setAside, size }) => {
    const hasNoRole = !baseName(path).includes(".") || (roleOf(path) === "data" && !isNamedAsTable(path));
    return form === "text" && !setAside && size > 0 && hasNoRole && !KNOWN_NAME.test(baseName(path)) &&
      !isNamedAsDocumentation(path);
  });
  // Many like-named files in one folder are data.
  const kinds = Map.groupBy(unknown, ({ path }) => {
    const name = baseName(path);
    return (folderOf(path) + name.slice(Math.max(0, name.lastIndexOf(".")))).replace(/\d+/g, "");
  });
  const lone = [...kinds.values()].filter((alike) => alike.length <= 3);
  return lone.flat().sort((a, b) => depthOf(a.path) - depthOf(b.path)).values()
    .map((file) => ({ path: file.path, lines: pkg.text(file)?.lines.slice(0, OPENING_LINES) ?? [] }))
    .filter(({ lines: [first] }) => first !== undefined && !first.startsWith("#!")).take(MAX_FILES)
    .map(({ path, lines }) => ({
      path,
      opening: mask(lines.map((line) => line.slice(0, 4000)).join("\n")).slice(0, OPENING_LENGTH),
    })).toArray();
}
