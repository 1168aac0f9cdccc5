import type { Repair } from "../detector.ts";
import type { Need } from "../facts/dependencies/needs.ts";
import type { Facts } from "../facts/facts.ts";

/** An import's name is usually its package's, but a wrong guess would install a stranger's code. */
const CAUTION = "From the code's imports. TODO: check each name, and give the version that you used.";

const LISTS: Partial<
  Record<Need["ecosystem"], { file: string; existing: RegExp; comment: string; line(name: string): string }>
> = {
  Python: { file: "requirements.txt", existing: /^requirements\.txt$/i, comment: "#", line: (name) => name },
  R: {
    file: "install.R",
    existing: /^install(?:[-_]packages)?\.r$/i,
    comment: "#",
    line: (name) => `install.packages("${name}")`,
  },
  Stata: {
    file: "install.do",
    existing: /^install(?:[-_]packages)?\.do$/i,
    comment: "*",
    line: (name) => `ssc install ${name}`,
  },
};

/** Adds what is undeclared to the topmost list of its kind. A new list names all that the workflow needs. */
export function declarationsFor({ dependencies: { needs, undeclared }, tree }: Facts): Repair[] {
  return [...Map.groupBy(undeclared, ({ ecosystem }) => ecosystem)].flatMap(([ecosystem, missing]) => {
    const list = LISTS[ecosystem];
    if (!list) return [];
    const [existing] = tree.entries.filter(({ name, role }) => role !== "aside" && list.existing.test(name))
      .sort((a, b) => a.path.length - b.path.length);
    const names = (existing ? missing : needs.filter((need) => need.ecosystem === ecosystem)).map(({ name }) => name)
      .filter((name) => /^[a-z][\w.-]*$/i.test(name));
    const append = [`${list.comment} ${CAUTION}`, ...names.map(list.line)];
    return names.length > 0
      ? [{ file: existing?.path ?? list.file, append, says: `declares ${names.join(", ")}` }]
      : [];
  });
}
