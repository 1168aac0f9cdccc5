/** Drafts of what a package lacks. They hold what its files tell, and TODO for the rest, which the rules do not accept. */
import { mask } from "../../core/sensitive/masking.ts";
import type { Facts } from "../facts/facts.ts";
import { uniqueBy } from "../facts/words.ts";

const MAX_ROWS = 12;
const MAX_TABLES = 20;
const MAX_FIELDS = 300;

/** For the README, by heading and in its order. */
const SECTIONS: Record<string, (facts: Facts) => string[]> = {
  "Contents": ({ tree }) => [
    "TODO: say in a sentence which study this package belongs to, and what it is for.",
    "",
    ...[
      ...new Set(tree.entries.filter(({ role }) => role !== "aside").map(({ path }) => path.replace(/(?<=\/).*/s, ""))),
    ]
      .filter((name) => !name.startsWith(".")).slice(0, 2 * MAX_ROWS).map((name) => `- ${code(name)}: TODO`),
  ],
  "How to run": (facts) =>
    scriptsOf(facts).map((path, at) =>
      `${at + 1}. TODO: give the command for ${code(path)}, in its place in the order`
    ),
  "Hardware": () => ["TODO: name the processor or GPU, the cores and the memory, or say that any laptop will do."],
  "Run time": () => ["TODO: say how long the full run takes, with a unit, and on which machine."],
  "Quick check": () => ["TODO: give a command that ends within minutes, and say what it should print."],
  "Results": (facts) => [
    "| In the paper | Made by |",
    "| --- | --- |",
    ...scriptsOf(facts).map((path) => `| TODO | ${code(path)} |`),
  ],
  "Expected outputs": () => ["TODO: name the files or numbers that a rerun should match, and how closely."],
  "Data sources": ({ data }) =>
    data.files.length === 0
      ? ["TODO: say where each dataset comes from."]
      : data.files.slice(0, MAX_ROWS).map(({ path }) => `- ${code(path)}: TODO: where it comes from, and when`),
  "Terms of use": () => ["TODO: choose terms for the code and the data, and add their text in a file at the root."],
};

/** `wanted` are the `fixed_by` of the criteria that fail. */
export function draftsFor(wanted: readonly string[], facts: Facts): Record<string, string> {
  const sections = Object.entries(SECTIONS).filter(([heading]) => wanted.includes(heading))
    .map(([heading, write]) => [`## ${heading}`, "", ...write(facts)].join("\n"));
  const drafts = {
    "README-sections.md": sections.join("\n\n"),
    "CITATION.cff": wanted.includes("CITATION.cff") ? citation(facts) : "",
    "CODEBOOK.md": wanted.includes("CODEBOOK.md") ? codebook(facts) : "",
  };
  return Object.fromEntries(
    Object.entries(drafts).filter(([, text]) => text).map(([name, text]) => [name, `${mask(text)}\n`]),
  );
}

function scriptsOf({ workflow }: Facts): string[] {
  return workflow.sources.slice(0, MAX_ROWS).map(({ entry }) => entry.path);
}

function citation({ docs, study }: Facts): string {
  const title = docs.readmes[0]?.passages.find(({ kind }) => kind === "heading")?.text.slice(0, 300) ?? "TODO";
  return [
    "cff-version: 1.2.0",
    "message: If you use this package, please cite it as below.",
    `type: ${study.hasCode ? "software" : "dataset"}`,
    `title: ${JSON.stringify(title.replace(/\p{C}/gu, " "))}`,
    "authors:",
    "  - family-names: TODO",
    "    given-names: TODO",
    "date-released: TODO",
  ].join("\n");
}

/** It names the fields, and shows none of their values. */
function codebook({ data }: Facts): string {
  const tables = uniqueBy(data.tables.filter(({ fields }) => fields.some(Boolean)), ({ fields }) => fields.join())
    .slice(0, MAX_TABLES);
  const sections = tables.map(({ entry, fields, labels }) => {
    const rows = fields.slice(0, MAX_FIELDS).flatMap((field, at) =>
      field ? [`| ${code(field)} | ${labels?.[at] ? code(labels[at]) : "TODO"} | TODO |`] : []
    );
    return [`## ${code(entry.path)}`, "", "| Field | Meaning | Unit |", "| --- | --- | --- |", ...rows].join(
      "\n",
    );
  });
  return sections.length > 0 ? ["# Codebook", ...sections].join("\n\n") : "";
}

function code(text: string): string {
  return `\`${text.slice(0, 200).replace(/[`|\p{C}]/gu, " ")}\``;
}
