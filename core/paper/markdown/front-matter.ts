import { load as parseYaml } from "js-yaml";
import type { Draft, Mark } from "../types.ts";
import { plain } from "./inline.ts";

export interface FrontMatter {
  drafts: Draft[];
  /** The indexes of its first and last line. */
  start: number;
  end: number;
  bibliographies: string[];
}

/** The YAML that Pandoc, Quarto, R Markdown and JOSS take a paper's title and authors from. */
export function frontMatterOf(lines: readonly string[], lineMark: (index: number) => Mark): FrontMatter {
  const opensWithField = (at: number): boolean =>
    /^[\w-]+ *:/.test(
      lines.slice(at + 1, at + 30).find((line) => !/^\s*#/.test(line) && (at > 0 || line.trim())) ?? "",
    );
  const start = lines.findIndex((line, at) => line.trim() === "---" && !lines[at - 1]?.trim() && opensWithField(at));
  const end = start < 0 ? -1 : lines.findIndex((line, at) => at > start && /^(?:---|\.\.\.)\s*$/.test(line));
  if (end < 0) return { drafts: [], start, end, bibliographies: [] };
  const fields = fieldsIn(lines.slice(start + 1, end));
  const field = (name: string, kind: Draft["kind"], value: unknown, lead = ""): Draft[] => {
    const marks = [lineMark(Math.max(start, lines.findIndex((line, at) => at > start && line.startsWith(name))))];
    return typeof value === "string" ? [{ kind, text: lead + plain(value).replace(/\s+/g, " ").trim(), marks }] : [];
  };
  const drafts = [
    ...field("title", "title", fields.title),
    ...[fields.author ?? fields.authors].flat().slice(0, 100).flatMap((one) =>
      field("author", "paragraph", nameOf(one))
    ),
    ...field("repository", "paragraph", fields.repository, "Code repository: "),
    ...field("abstract", "paragraph", fields.abstract, "Abstract. "),
  ];
  const bibliographies = [fields.bibliography].flat().filter((name) => typeof name === "string");
  return { drafts, start, end, bibliographies };
}

/** Each field is parsed alone, so that a slip or one of R's tags in one does not lose the others. */
function fieldsIn(lines: readonly string[]): Record<string, unknown> {
  const fields = lines.map((line) => line.replace(/[\p{Zs}\p{Cc}]/gu, " ")).join("\n").split(
    /^(?=\w[\w-]{0,40} {0,40}:)/m,
  ).slice(0, 200).flatMap((source) => {
    try {
      return Object.entries(parseYaml(source) ?? {});
    } catch {
      return [];
    }
  });
  return Object.fromEntries(fields);
}

function nameOf(author: unknown): unknown {
  if (typeof author !== "object" || author === null) return author;
  const { name = author } = author as { name?: unknown };
  if (typeof name !== "object" || name === null) return name;
  return Object.entries(name).filter(([key, value]) =>
    /^(?:given|family|surname)/.test(key) && typeof value === "string"
  )
    .map(([, value]) => value).join(" ");
}
