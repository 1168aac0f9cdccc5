/** The process that copies a paper out of a package. It can read the package, and write in one folder. */
import { dirname, join } from "node:path";
import type { ReadingLimits } from "../../core/package/limits.ts";
import { mergeParts, type Part } from "../../core/package/merge.ts";
import { openPackage } from "../../core/package/open.ts";
import { serveSupervisor } from "../../core/sandbox/agent-process.ts";
import { InputError } from "../../core/system/errors.ts";
import type { Source } from "../check/reader/client.ts";

/** What a LaTeX source may include. */
const LATEX = /\.(?:tex|ltx|bbl|bib)$/i;

async function copy(
  { parts: sources, path, into, limits }: { parts: Source[]; path: string; into: string; limits?: ReadingLimits },
): Promise<void> {
  const parts: Part[] = [];
  for (const { path, name } of sources) parts.push({ name, pkg: await openPackage(path, { name, limits }) });
  const pkg = await mergeParts(parts);
  if (!pkg.files.some((file) => file.path === path)) {
    throw new InputError(`${path} is no longer in the package. Give the paper's file.`);
  }
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  for await (const file of pkg.streams()) {
    const isIncluded = LATEX.test(path) && LATEX.test(file.path) && file.path.startsWith(folder);
    if (!("chunks" in file) || !(file.path === path || isIncluded)) continue;
    const target = join(into, file.path.slice(folder.length));
    Deno.mkdirSync(dirname(target), { recursive: true });
    Deno.writeFileSync(target, new Uint8Array());
    for await (const chunk of file.chunks()) Deno.writeFileSync(target, chunk, { append: true });
  }
}

export type HeldPaperCalls = { copy: typeof copy };

serveSupervisor({ copy } satisfies HeldPaperCalls);
