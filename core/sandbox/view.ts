import { basename, dirname, join, sep } from "node:path";
import { entriesOf, infoOf, isWithin, type Link, traceLinks } from "./paths.ts";

/** `scratch` is an empty folder that can be written, and is thrown away afterwards. */
export type Access = "read" | "write" | "scratch" | "hidden";

/** Covering a folder and showing the rest again pays from about this many hidden entries. */
const MANY_HIDDEN = 4;

/** The files that a confined process sees. Each rule holds for a real path and all below it; the nearest one wins. */
export class FileView {
  readonly rules: Map<string, Access>;
  readonly links: Map<string, string>;

  constructor(base?: FileView) {
    this.rules = new Map(base?.rules);
    this.links = new Map(base?.links);
  }

  /** Undefined where no rule reaches. */
  accessTo(path: string): Access | undefined {
    for (let end = path.length; end > 0; end = path.lastIndexOf(sep, end - 1)) {
      const access = this.rules.get(path.slice(0, end));
      if (access) return access;
    }
  }

  shows(path: string): boolean {
    const access = this.accessTo(path);
    return access === "read" || access === "write";
  }

  /** Shows what exists at `path`, also by way of the links that lead there. Never takes write access away. */
  show(path: string, access: "read" | "write" = "read"): void {
    if (!infoOf(path)) return;
    const { real, links } = traceLinks(path);
    for (const link of links) this.links.set(link.path, link.target);
    if (this.accessTo(real) === "write") return;
    this.rules.set(real, access);
    if (access !== "write") return;
    for (const [inner, was] of this.rules) if (was === "read" && isWithin(inner, real)) this.rules.delete(inner);
  }

  hide(path: string): void {
    this.rules.set(traceLinks(path).real, "hidden");
  }

  /** The rules that change something, outermost first. */
  effectiveRules(): [path: string, access: Access][] {
    return [...this.rules].sort(([a], [b]) => a.length - b.length).filter(([path, access]) => {
      if (access === "hidden") return this.shows(dirname(path));
      return access === "scratch" || access !== this.accessTo(dirname(path));
    });
  }

  /** The links that no shown folder already holds. */
  missingLinks(): Link[] {
    return [...this.links].filter(([path]) => !this.shows(dirname(path))).map(([path, target]) => ({ path, target }));
  }

  /** Says the same with fewer rules. Each costs a mount in every run, and a suite may have thousands of tasks. */
  simplify(): void {
    for (let changed = true; changed;) {
      changed = false;
      const hidden = this.effectiveRules().filter(([, access]) => access === "hidden").map(([path]) => path);
      for (const [folder, paths] of Map.groupBy(hidden, dirname)) {
        if (this.accessTo(folder) !== "read") continue;
        const names = new Set(paths.map((path) => basename(path)));
        const others = entriesOf(folder).filter(({ name }) => !names.has(name));
        // A name that is not valid Unicode cannot be given to a mount, so only covering its folder hides it.
        const isNameable = paths.every((path) => !basename(path).includes("\uFFFD"));
        if (isNameable && others.length > 0 && names.size < others.length + MANY_HIDDEN) continue;
        for (const { name, isSymlink } of others) {
          const path = join(folder, name);
          if (isSymlink) this.links.set(path, Deno.readLinkSync(path));
          else if (!this.rules.has(path)) this.rules.set(path, "read");
        }
        for (const path of paths) this.rules.delete(path);
        this.rules.set(folder, "hidden");
        changed = true;
      }
    }
  }
}
