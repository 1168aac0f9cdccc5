/** Short accounts of a package, for a judge who cannot open it. No view holds a table's rows or a notebook's outputs. */
import type { Background, Piece } from "../../core/model/jury.ts";
import type { Source } from "../facts/code/source.ts";
import { reportedSteps } from "../facts/dry-run/report.ts";
import type { Facts } from "../facts/facts.ts";
import { baseName } from "../../core/package/names.ts";
import { byDepth, depthOf, type Entry } from "../facts/tree.ts";
import { counted, shorten, uniqueBy } from "../facts/words.ts";
import type { View } from "./focus.ts";

export interface Interest {
  /** How many different cues a text has. */
  score(text: string): number;
  /** The files that the finding cites. */
  cited: ReadonlySet<Entry>;
  /** Of a file, masked as a whole. */
  lines(entry: Entry): readonly string[];
}

const MAX_FILES = 60;
const MAX_PIECES = 200;

export const VIEWS: Record<View, (facts: Facts, interest: Interest) => Background> = {
  files({ tree }) {
    const folders = [...Map.groupBy(tree.entries, ({ folder }) => folder)].map(([folder, entries]) => {
      const families = [...Map.groupBy(entries, ({ name }) => name.replace(/\d+/g, "")).values()]
        .sort(([a], [b]) => Number(b!.role === "doc") - Number(a!.role === "doc"));
      const names = families.flatMap((family) =>
        family.length > 4 ? [`${sized(family[0]!)} and ${family.length - 1} like it`] : family.map(sized)
      );
      const weight = -depthOf(entries[0]!) - Number(entries.every(({ role }) => role === "aside")) * 9;
      return {
        text: `${folder || "."}/: ${some(names, folder === "" ? 40 : names.join().length > 600 ? 6 : 20)}`,
        weight,
      };
    });
    return { title: `The package's ${counted(tree.entries.length, "file")}, by folder`, share: 1.5, pieces: folders };
  },

  tables({ data }, { cited }) {
    const tables = [...data.codebooks, ...data.tables];
    return {
      title: "The tables' columns",
      pieces: uniqueBy(tables, ({ entry, fields }) => fields.join() || entry.folder).map((table, at) => {
        const { entry, fields, labels, rowCount } = table;
        const names = fields.map((field, at) => shorten(labels?.[at] ? `${field} (${labels[at]})` : field, 70));
        const rows = rowCount > 0 ? ` (at least ${counted(rowCount, "row")})` : "";
        const text = `${entry.path}${rows}: ${some(names, 24) || "no header was read"}`;
        return { text, weight: Number(cited.has(entry)) - at / MAX_PIECES };
      }),
    };
  },

  steps({ dryRun }) {
    return {
      title: "The steps to run, as the scan understood them",
      pieces: reportedSteps(dryRun).map(({ command, source, inputs, writes }, at) => {
        const needs = inputs.map(({ path, status }) => `${shorten(path, 90)} (${status})`);
        const text = [
          `${at + 1}. ${shorten(command, 200)}${
            source === "inferred" ? " (not in the docs; guessed by its name)" : ""
          }`,
          ...needs.length > 0 ? [`reads ${some(needs, 4)}`] : [],
          ...writes.length > 0 ? [`writes ${some(writes.map(baseName), 4)}`] : [],
        ];
        return { text: text.join("; "), weight: -at };
      }),
    };
  },

  flow({ accesses, workflow, dryRun }) {
    const statuses = new Map(dryRun.inputs.map(({ read, status }) => [baseName(read.path), status]));
    const named = accesses.filter(({ path }) => /\w/.test(path));
    return {
      title: "What each script reads, fetches and writes, as far as the scan can tell (* is a computed part)",
      pieces: [...Map.groupBy(named, ({ entry }) => entry)].map(([entry, touched]) => {
        const parts = [...Map.groupBy(touched, ({ kind }) => kind)].map(([kind, all]) => {
          const paths = uniqueBy(all, ({ path }) => path).map(({ path }) => {
            const status = kind === "read" && statuses.get(baseName(path));
            return shorten(path, 90) + (status && status !== "unknown" ? ` (${status})` : "");
          });
          return `${kind === "fetch" ? "fetches" : `${kind}s`} ${some(paths, 6)}`;
        });
        return { text: `${entry.path} ${parts.join("; ")}`, weight: Number(workflow.has(entry)) };
      }),
    };
  },

  scripts(facts, { cited, lines }) {
    return {
      title: "The scripts: their length, first comments and functions",
      pieces: mainSources(facts, cited).map(({ entry, comments, definitions, language, lines: code }, at) => {
        const said = comments.filter(({ text }) =>
          /\p{L}{3} \p{L}{2}/u.test(text) && !/copyright|licen[cs]/i.test(text)
        );
        const length = code.filter((line) => line.trim()).length;
        const text = [
          `${entry.path} (${counted(length, "line")}, ${counted(said.length, "comment")})`,
          ...said.slice(0, 2).map(({ line, text }) => `line ${line}: ${shorten(text.replace(/\s+/g, " "), 110)}`),
          ...definitions.length > 0 ? [`defines ${some(definitions.map(({ name }) => name), 4)}`] : [],
          ...language === "shell" || cited.has(entry)
            ? [`code: ${shorten(statementsIn(lines(entry), code).join(" ⏎ "), 400)}`]
            : [],
        ];
        return { text: text.join("; "), weight: -at };
      }),
    };
  },

  code(facts, { cited, score, lines }) {
    const pieces = mainSources(facts, cited).flatMap(({ entry, lines: code }): Piece[] => {
      const found = code.flatMap((line, at) => line.length < 400 && score(line) > 0 ? [at] : []);
      const aside = facts.workflow.has(entry) ? "" : " (no documented step runs it)";
      return uniqueBy(found, (at) => code[at]!.trim()).sort((a, b) => score(code[b]!) - score(code[a]!)).slice(0, 12)
        .map((at, rank) => ({ at, rank })).sort((a, b) => a.at - b.at).map(({ at, rank }) => ({
          text: `${entry.path}:${at + 1}${aside}: ${shorten(lines(entry)[at]?.trim() ?? "", 140)}`,
          weight: score(code[at]!) - rank / 3 - (aside ? 2 : 0),
        }));
    });
    return { title: "Lines of code that may bear on it", share: 2, pieces };
  },

  manifests({ tree, dependencies }, { cited, lines }) {
    const entries = [...cited, ...dependencies.declared.map(({ entry }) => entry), ...tree.settings(/docker|\.cff$/i)];
    return {
      title: "Manifests and recipes",
      share: 2,
      pieces: [...new Set(entries)].filter(({ role }) => role === "settings").slice(0, MAX_FILES).map((entry, at) => ({
        text: `${entry.path}: ${shorten(statementsIn(lines(entry)).join(" ⏎ "), 1200)}`,
        weight: -at,
      })),
    };
  },

  imports({ dependencies: { needs, declared, undeclared } }) {
    const list = (label: string, all: readonly { name: string }[]): Piece => ({
      text: `${label}: ${some([...new Set(all.map(({ name }) => name))], 50) || "none"}`,
      weight: 0,
    });
    return {
      title: "Third-party packages",
      pieces: [
        list("Imported by the workflow", needs),
        list("Imported, and not found declared", undeclared),
        list("Declared with an exact version", declared.filter(({ exact }) => exact)),
        list("Declared without one", declared.filter(({ exact }) => !exact)),
      ],
    };
  },
};

/** Those that are cited or started come first, and then the rest of the workflow. */
function mainSources({ code, workflow }: Facts, cited: ReadonlySet<Entry>): Source[] {
  const rank = ({ entry }: Source): number =>
    cited.has(entry) ? 0 : workflow.starts.includes(entry) ? 1 : workflow.has(entry) ? 2 : 3;
  // SQL is often a dump of rows.
  return code.sources.filter(({ entry }) => entry.ending !== "sql").sort((a, b) =>
    rank(a) - rank(b) || byDepth(a.entry, b.entry)
  ).slice(0, MAX_FILES);
}

/** `code` is blank wherever a notebook has text or outputs. */
function statementsIn(lines: readonly string[], code = lines): string[] {
  return lines.filter((line, at) => code[at]?.trim() && !/^\s*(?:#|import |from |library\()/.test(line)).slice(0, 80)
    .map((line) => line.trim());
}

function sized({ name, role, file: { size } }: Entry): string {
  if (size === 0) return `${name} (empty)`;
  if (role === "code" || role === "figure" || size < 10_000) return name;
  return `${name} (${size < 1e6 ? `${Math.round(size / 1e3)} kB` : `${Math.round(size / 1e6)} MB`})`;
}

function some(items: readonly string[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}
