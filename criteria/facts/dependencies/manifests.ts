import { load as parseYaml } from "js-yaml";
import { parse as parseToml } from "smol-toml";
import { lineFinder } from "../code/source.ts";
import { byDepth, type Entry, type Tree } from "../tree.ts";
import { type Declaration, type Ecosystem, parseRequirement } from "./declared.ts";

type Named = Pick<Declaration, "name" | "exact">;
type Table = Record<string, unknown>;

interface Format {
  name: RegExp;
  ecosystem: Ecosystem;
  locked?: boolean;
  read(content: string): Named[];
}

export function tableAt(value: unknown, ...keys: string[]): Table {
  const found = keys.reduce((table, key) => (table as Table | null | undefined)?.[key], value);
  return typeof found === "object" && found !== null ? found as Table : {};
}

/** A JSON, TOML or YAML file's content, or nothing if it is malformed. */
export function parseSettings(name: string, content: string): Table {
  try {
    return tableAt(
      /\.json$/i.test(name) ? JSON.parse(content) : /\.toml$/i.test(name) ? parseToml(content) : parseYaml(content),
    );
  } catch {
    return {};
  }
}

function requirements(lines: readonly unknown[]): Named[] {
  return lines.flatMap((line) => typeof line === "string" ? parseRequirement(line) ?? [] : []);
}

function fits(value: unknown, pattern: RegExp): boolean {
  return typeof value === "string" && pattern.test(value);
}

/** Tables of `name = "version"`, where `isExact` knows what the format means by a bare version. */
function versionTables(tables: Table[], isExact: RegExp): Named[] {
  return tables.flatMap(Object.entries).map(([name, wanted]) => {
    const { version, rev, tag, path } = tableAt(wanted);
    return { name, exact: Boolean(rev ?? tag ?? path) || fits(version ?? wanted, isExact) };
  });
}

function namesAt(pattern: RegExp): (content: string) => Named[] {
  return (content) => [...content.matchAll(pattern)].map((match) => ({ name: match[1]!, exact: true }));
}

function condaEnvironment(content: string): Named[] {
  const listed = Object.values(tableAt(parseSettings(".yml", content), "dependencies"));
  // Aliases can repeat one long list endlessly.
  const parts = new Set(listed.map((item) => typeof item === "string" ? item : tableAt(item, "pip")));
  return requirements([...parts].flatMap((part) => typeof part === "string" ? [part] : Object.values(part)));
}

function pyproject(content: string): Named[] {
  const project = parseSettings(".toml", content);
  const groups = [tableAt(project, "project", "optional-dependencies"), tableAt(project, "dependency-groups")];
  const lists = [
    tableAt(project, "project", "dependencies"),
    ...groups.flatMap((group) => Object.values(group).map((list) => tableAt(list))),
  ];
  const poetry = tableAt(project, "tool", "poetry");
  const tables = [poetry, ...Object.values(tableAt(poetry, "group"))].map((group) => tableAt(group, "dependencies"));
  const others = ["packages", "dependencies", "pypi-dependencies"].map((key) => tableAt(project, key));
  return [...requirements(lists.flatMap(Object.values)), ...versionTables([...tables, ...others], /^(?:==)?\d[^*,]*$/)];
}

function description(content: string): Named[] {
  const fields = [...content.matchAll(/^(?:Depends|Imports|Suggests|LinkingTo):(.*(?:\n[ \t].*)*)/gm)];
  return requirements(fields.flatMap((field) => field[1]!.split(",").map((item) => item.replace(/\s+/g, " ")))).filter((
    { name },
  ) => name !== "R");
}

function maven(content: string): Named[] {
  return content.split("<dependency>").slice(1).map((block) => {
    const field = (tag: string): string =>
      new RegExp(`<${tag}>([^<]*)`).exec(block.split("</dependency>", 1)[0]!)?.[1]?.trim() ?? "";
    return {
      name: `${field("groupId")}:${field("artifactId")}`,
      exact: !/[[(]|LATEST|RELEASE$|SNAPSHOT/.test(field("version").replace(/\.RELEASE$/, "")),
    };
  });
}

function gradle(content: string): Named[] {
  const managed = /platform\(|dependency-management/.test(content);
  const coordinates =
    /["']([\w.-]+)(?::|["'],\s*name:\s*["']|" %%? ")([\w.-]+)(?:(?::|["'],\s*version:\s*["']|" % ")([^"'\n]+))?["']/g;
  return [...content.matchAll(coordinates)].map(([, group, artifact, version]) => ({
    name: `${group}:${artifact}`,
    exact: version ? !/\+|latest|SNAPSHOT/.test(version) : managed,
  }));
}

export const REQUIREMENTS_NAME =
  /^(?!renv)[\w.-]*?(?:req(?:uirement)?s?|constraints|dependencies|packages|env(?:ironment)?)[\w.-]*\.(?:txt|in|lock)$/i;

const FORMATS: readonly Format[] = [
  {
    name: REQUIREMENTS_NAME,
    ecosystem: "Python",
    read: (content) => requirements(content.split("\n")),
  },
  {
    name: /^(?!\.|docker|compose|_).*\.ya?ml$/i,
    ecosystem: "Python",
    read: (content) => /^dependencies:/m.test(content) ? condaEnvironment(content) : [],
  },
  { name: /^(?:pyproject\.toml|pixi\.toml|Pipfile)$/, ecosystem: "Python", read: pyproject },
  {
    name: /^setup\.cfg$/,
    ecosystem: "Python",
    read: (content) =>
      requirements([
        ...(/^install_requires\s*=(.*(?:\n[ \t].*)*)/m.exec(content)?.[1]?.split("\n") ?? []),
        ...(/^\[options\.extras_require\]([^]*)/m.exec(content)?.[1]?.split("\n[", 1)[0]?.split("\n") ?? [])
          .map((line) => line.replace(/^[\w.-]+ *=/, "")),
      ]),
  },
  { name: /^(?:poetry|uv|pdm)\.lock$/, ecosystem: "Python", locked: true, read: namesAt(/^name = "(.+)"/gm) },
  { name: /^(?:conda-lock\.yml|pixi\.lock)$/, ecosystem: "Python", locked: true, read: namesAt(/^[- ] name: (\S+)/gm) },
  {
    name: /^(?:conda|spec)[\w.-]*\.(?:lock|txt)$/,
    ecosystem: "Python",
    locked: true,
    read: namesAt(/^https?:\S*\/([\w.-]{1,100}?)-\d[^/\s]{0,200}$/gm),
  },
  { name: /^Pipfile\.lock$/, ecosystem: "Python", locked: true, read: namesAt(/^ {8}"([\w.-]+)": \{/gm) },
  { name: /^DESCRIPTION$/, ecosystem: "R", read: description },
  { name: /^(?:renv|packrat)\.lock$/, ecosystem: "R", locked: true, read: namesAt(/Package"?: "?([\w.]+)/g) },
  {
    name: /^(?:Julia)?Project\.toml$/,
    ecosystem: "Julia",
    read(content) {
      const project = parseSettings(".toml", content);
      return Object.keys(tableAt(project, "deps")).map((name) => ({
        name,
        exact: fits(tableAt(project, "compat")[name], /^=/),
      }));
    },
  },
  {
    name: /^(?:Julia)?Manifest[\w.-]*\.toml$/,
    ecosystem: "Julia",
    locked: true,
    read: namesAt(/^\[\[(?:deps\.)?(\w+)\]\]/gm),
  },
  {
    name: /^package\.json$/,
    ecosystem: "JavaScript",
    read: (content) =>
      versionTables(
        ["dependencies", "devDependencies", "peerDependencies"].map((key) =>
          tableAt(parseSettings(".json", content), key)
        ),
        /^\d+\.\d+\.\d/,
      ),
  },
  {
    name: /^(?:package-lock\.json|yarn\.lock|pnpm-lock\.yaml|deno\.lock|bun\.lock)$/,
    ecosystem: "JavaScript",
    locked: true,
    read: () => [{ name: "node", exact: true }],
  },
  { name: /^pom\.xml$/, ecosystem: "Java", read: maven },
  { name: /^build\.(?:gradle(?:\.kts)?|sbt)$/, ecosystem: "Java", read: gradle },
  {
    name: /^Cargo\.toml$/,
    ecosystem: "Rust",
    read(content) {
      const crate = parseSettings(".toml", content);
      const holders = [crate, tableAt(crate, "workspace"), ...Object.values(tableAt(crate, "target"))];
      return versionTables(
        holders.flatMap((holder) =>
          ["dependencies", "dev-dependencies", "build-dependencies"].map((key) => tableAt(holder, key))
        ),
        /^=/,
      );
    },
  },
  { name: /^Cargo\.lock$/, ecosystem: "Rust", locked: true, read: namesAt(/^name = "(.+)"/gm) },
  {
    name: /^CMakeLists\.txt$/,
    ecosystem: "C/C++",
    read: (content) =>
      [...content.matchAll(/^[ \t]*(?:find_package|FetchContent_Declare)\s*\(\s*(\w+)([^)]{0,400})/gim)].map((
        [, name, rest],
      ) => ({ name: name!, exact: /EXACT|GIT_TAG/.test(rest!) })),
  },
  { name: /^apt\.txt$/, ecosystem: "system", read: (content) => requirements(content.split("\n")) },
  {
    name:
      /^(?:go\.sum|flake\.lock|stack\.yaml(?:\.lock)?|cabal\.project\.freeze|.*\.opam\.locked|Gemfile\.lock|lake-manifest\.json)$/,
    ecosystem: "system",
    locked: true,
    read: () => [{ name: "toolchain", exact: true }],
  },
];

const MAX_OF_A_FORMAT = 1000;
/** Each is searched for in its file, so the rest are cited without a line. */
const MAX_PLACED = 1000;

export function declaredInManifests(tree: Tree): Declaration[] {
  const candidates = tree.entries.filter(({ role, traits, file }) =>
    role !== "aside" && role !== "code" && !traits.tests && file.form === "text"
  );
  const manifests = candidates.filter(({ role, name, folder }) =>
    role === "settings" || /^(?:go\.sum|lake-manifest)|lock/.test(name) || /requirements$/.test(folder)
  );
  return FORMATS.flatMap((format) => {
    const ofFormat = manifests.filter((entry) =>
      format.name.test(entry.name) || (format === FORMATS[0] && /requirements\/\w+\.txt$/.test(entry.path))
    );
    const beyond = new Set(ofFormat.toSorted(byDepth).slice(MAX_OF_A_FORMAT));
    for (const entry of beyond) tree.passOver(entry, "none", "is past the limit on how many manifests are read");
    return ofFormat.flatMap((entry) => beyond.has(entry) ? [] : declarationsIn(tree, entry, format));
  });
}

function declarationsIn(tree: Tree, entry: Entry, { read, ecosystem, locked }: Format): Declaration[] {
  const content = tree.content(entry);
  const lineAt = lineFinder(content);
  return read(content).map(({ name, exact }, index) => {
    const offset = locked || index >= MAX_PLACED ? -1 : content.indexOf(name.split(":").at(-1)!);
    return { entry, line: offset < 0 ? undefined : lineAt(offset), ...inItsEcosystem(name, ecosystem), exact, locked };
  });
}

/** Conda and apt carry other languages' packages under a prefix. */
export function inItsEcosystem(name: string, ecosystem: Ecosystem): { name: string; ecosystem: Ecosystem } {
  const [, prefix, rest] = /^(r-cran|r-bioc|r|bioconductor|python3?)-(.+)/.exec(name) ?? [];
  if (
    !prefix || (ecosystem !== "Python" && ecosystem !== "system") ||
    (prefix.startsWith("python") && ecosystem === "Python")
  ) return { name, ecosystem };
  return { name: rest!, ecosystem: prefix.startsWith("python") ? "Python" : "R" };
}
