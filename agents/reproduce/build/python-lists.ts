/** Python's manifests and locks as lists of names and versions. Their options, indexes and addresses are left behind. */
import { normalName } from "../../../criteria/facts/dependencies/declared.ts";
import { parseSettings, tableAt } from "../../../criteria/facts/dependencies/manifests.ts";
import { isCondaList } from "../../../criteria/facts/environment/conda.ts";
import type { Install } from "../../../criteria/facts/environment/installs.ts";
import { MEANT_ON_PYPI, SYSTEM_ON_CONDA } from "../../../criteria/facts/environment/known-names.ts";
import { linesOf, type Listed, requirementOf } from "../../../criteria/facts/environment/requirements.ts";
import type { Manifest } from "../../../criteria/facts/environment/routes.ts";
import type { Facts } from "../../../criteria/facts/facts.ts";
import { joinPath, UNKNOWN } from "../../../criteria/facts/paths.ts";
import { byDepth, depthOf, type Entry, type Tree } from "../../../criteria/facts/tree.ts";
import { escapePattern, listOf, uniqueBy } from "../../../criteria/facts/words.ts";
import type { BuildFailure, Lack, Wanted } from "./types.ts";

export interface PythonList {
  /** Such as `requirements.txt`. */
  label: string;
  isLock: boolean;
  /** It joins files that may be meant for separate environments. */
  isJoined?: boolean;
  pip: Wanted[];
  constraints: Wanted[];
  conda: Wanted[];
  /** It asks for other channels than conda-forge, or for another index. */
  hasOwnSources?: boolean;
  /** The versions of Python that it allows, as pip spells a range. */
  pythons?: string;
  /** What stops its own installer, as far as its text tells. The lists here are mended. */
  flaw?: BuildFailure;
  lacks: Lack[];
}

const MAX_ALTERNATIVES = 3;
const MAX_INCLUDED = 20;
const MAX_ITEMS = 2000;
const LOCK = /^(?:(?:uv|poetry|pdm|pixi|Pipfile)\.lock|conda-lock\.yml|conda-linux-64\.lock)$/;
/** The facts' problems that are in a list's text, whatever the registry holds. */
const FLAWS = /^(?:broken-manifest|local-requirement|wrong-installer|missing-manifest|uninstallable-name)$/;
const CONDA_SPEC = /^(?:([\w/.-]{1,60})::)?(\w[\w.-]{0,80})((?:[=<>!~ ][\w.*=<>!~,|+ ]{0,120})?)$/;
const CONDA_FILE = /\/([\w-]+)\/([\w-]+)\/(\w[\w.-]{0,80})-([\w.!+]{1,40})-([\w.]{1,60})\.(?:conda|tar\.bz2)\b/;

export function pythonLists(
  facts: Facts,
  installs: readonly Install[],
  offered: readonly Manifest[],
  all: readonly Manifest[],
): PythonList[] {
  const { tree, workflow } = facts;
  const entriesOf = (manifests: readonly Manifest[]): Entry[] =>
    manifests.filter(({ family }) => family === "Python").map(({ entry }) => entry);
  const read = (entries: readonly Entry[]): PythonList => joined(entries.map((entry) => listIn(entry, facts)));
  const isFilled = ({ pip, conda, flaw, lacks }: PythonList): boolean =>
    pip.length + conda.length + lacks.length > 0 || !!flaw;

  // Each conda file makes an environment of its own, whereas pip adds to the one that is there.
  const given = uniqueBy(installs.flatMap(({ manifests }) => manifests), (entry) => entry).map((entry) =>
    listIn(entry, facts)
  );
  const forPip = [...given.filter(({ conda }) => conda.length === 0), ...installs.map(namedBy)].filter(isFilled);
  const forConda = given.filter(({ conda }) => conda.length > 0);
  const documented = forConda.length > 0 ? forConda.map((list) => joined([list, ...forPip])) : [joined(forPip)];
  const named = forPip.filter(({ label }) => label.startsWith("the install command"));

  const toCode = entriesOf(all).filter(({ folder, path }) =>
    !/dev|test|doc/i.test(path) && workflow.sources.some(({ entry }) => entry.path.startsWith(`${folder}/`))
  );
  const others = [
    ...entriesOf(offered),
    ...tree.settings(/^(?:Pipfile|pixi\.toml)$/).filter((entry) => depthOf(entry) <= 1),
  ]
    .sort(byDepth).map((entry) => [entry]);
  const found = [...others, toCode].map(read).filter(isFilled).map((list) => joined([list, ...named]));
  const locks = tree.entries.filter((entry) => LOCK.test(entry.name) && entry.role !== "aside" && depthOf(entry) <= 1)
    .sort(byDepth).map((entry) => lockIn(entry, facts)).filter(isFilled).slice(0, 1);
  const lists = given.some(isFilled)
    ? [...documented, ...found.filter(({ conda }) => conda.length > 0 !== forConda.length > 0)]
    : found.length > 0
    ? found
    : documented;
  return [...locks, ...uniqueBy(lists.filter(isFilled), ({ label }) => label).slice(0, MAX_ALTERNATIVES)];
}

function emptyList(label: string): PythonList {
  return { label, isLock: false, pip: [], constraints: [], conda: [], lacks: [] };
}

/** As one install after another: a later list's version replaces an earlier one's. */
function joined(lists: readonly PythonList[]): PythonList {
  if (lists.length === 1) return lists[0]!;
  const merge = (key: "pip" | "conda"): Wanted[] =>
    lists.reduce<Wanted[]>((earlier, list) => [
      ...earlier.filter(({ name }) => !list[key].some((later) => later.name === name && later.spec)),
      ...list[key],
    ], []);
  return {
    label: listOf(lists.map(({ label }) => label)),
    isLock: false,
    isJoined: true,
    pip: merge("pip"),
    conda: merge("conda"),
    constraints: lists.flatMap(({ constraints }) => constraints),
    lacks: lists.flatMap(({ lacks }) => lacks),
    hasOwnSources: lists.some(({ hasOwnSources }) => hasOwnSources),
    pythons: lists.find(({ pythons }) => pythons)?.pythons,
    flaw: lists.find(({ flaw }) => flaw)?.flaw,
  };
}

function namedBy({ tool, operands, setup: { entry, line, args } }: Install): PythonList {
  const list = emptyList(`the install commands in ${entry.path}`);
  list.hasOwnSources = args.some((word) => /^(?:-[cif]$|--(?:channel|(?:extra-)?index|find-links))/.test(word));
  for (const text of operands.filter((text) => !text.includes(UNKNOWN) && !/^(?:python|pip)\b(?!-)|^\./.test(text))) {
    if (tool === "conda") addConda(list, { entry, line, text });
    else addPip(list, { entry, line, text });
  }
  return list;
}

function listIn(entry: Entry, facts: Facts): PythonList {
  const { tree, environment, dependencies } = facts;
  const list = emptyList(entry.path);
  const lines = linesOf(entry, tree);
  const placed = (texts: unknown): Listed[] =>
    Object.values(tableAt(texts)).slice(0, MAX_ITEMS).filter((text) => typeof text === "string")
      .map((text) => ({ entry, text, line: lines.find((line) => line.text.includes(text))?.line }));
  const files = new Set([entry]);
  if (/^setup\.(?:py|cfg)$/.test(entry.name)) {
    const content = tree.content(entry);
    for (const { name, line } of dependencies.declared.filter((declared) => declared.entry === entry)) {
      const ranged = new RegExp(`(?<![\\w.-])${escapePattern(name)} ?(?:[<>=~!]=? ?\\d[\\w.*]{0,20},? ?){1,4}`);
      addPip(list, { entry, line, text: ranged.exec(content)?.[0] ?? name });
    }
  } else if (entry.ending === "toml" || entry.name === "Pipfile") {
    const file = parseSettings(".toml", tree.content(entry));
    const project = tableAt(file, "project");
    const [poetry, pixi] = [
      tableAt(file, "tool", "poetry", "dependencies"),
      entry.name === "pixi.toml" ? file : tableAt(file, "tool", "pixi"),
    ];
    for (const listed of placed(project.dependencies)) addPip(list, listed);
    for (
      const [name, wanted] of [poetry, tableAt(file, "packages"), tableAt(pixi, "pypi-dependencies")].flatMap(
        Object.entries,
      )
    ) {
      const { version = wanted, git, url, path, optional } = tableAt(wanted);
      if (name === "python" || optional) continue;
      addPip(list, { entry, text: git ?? url ?? path ? `${name} @ https://elsewhere` : name + rangeOf(version) });
    }
    for (const [name, wanted] of Object.entries(tableAt(pixi, "dependencies"))) {
      addConda(list, { entry, text: typeof wanted === "string" && wanted !== "*" ? `${name} ${wanted}` : name });
    }
    list.pythons = rangeOf(project["requires-python"] ?? poetry.python) || undefined;
    list.hasOwnSources ||= /^\[\[?tool\.(?:uv\.(?:index|sources)|poetry\.source)/m.test(tree.content(entry));
  } else if (lines.some(({ text }) => /^dependencies ?:/.test(text))) {
    const file = parseSettings(".yml", tree.content(entry));
    for (const listed of placed(file.dependencies)) addConda(list, listed);
    const forPip = Object.values(tableAt(file, "dependencies")).find((item) => tableAt(item).pip);
    addRequirements(list, placed(tableAt(forPip, "pip")), tree, files);
    const channels = Object.values(tableAt(file, "channels"));
    list.hasOwnSources ||= channels.length === 0 ||
      channels.some((name) => name !== "conda-forge" && name !== "nodefaults");
  } else if (isCondaList(lines)) {
    for (const listed of lines) addConda(list, listed);
    list.hasOwnSources ||= !lines.some(({ text }) => text.startsWith("@EXPLICIT"));
  } else addRequirements(list, lines, tree, files);

  const problem = environment.problems.find(({ kind, certain, place }) =>
    certain && FLAWS.test(kind) && files.has(place.entry)
  );
  if (problem) {
    const { place: { entry: { path }, line }, message, fix } = problem;
    list.flaw = { kind: "broken-manifest", fault: "package", message: `${path} ${message}.`, fix, path, line };
  }
  return withSystem(list, entry);
}

/** An export is a lock, and one from another system cannot be met here. */
function withSystem(list: PythonList, { path }: Entry): PythonList {
  const built = list.conda.filter(({ spec }) => /^=[^=]+=./.test(spec ?? ""));
  if (built.length === 0) return list;
  const systems = list.conda.map(({ name }) => SYSTEM_ON_CONDA.get(name));
  const system = systems.includes("Linux") ? undefined : systems.find(Boolean);
  return {
    ...list,
    isLock: true,
    flaw: list.flaw ?? (system === undefined ? undefined : {
      kind: "other-system",
      fault: "machine",
      message: `${path} pins builds for ${system}, and packages are run on Linux.`,
      fix: "Export it with `conda env export --from-history` too, and pin the versions there.",
      path,
      line: built[0]!.line,
    }),
  };
}

function addRequirements(list: PythonList, lines: Listed[], tree: Tree, files: Set<Entry>, into = list.pip): void {
  for (const listed of lines) {
    const requirement = requirementOf(listed.text);
    if (requirement.form !== "option") {
      addPip(list, listed, into);
      continue;
    }
    const { option, value } = requirement;
    list.hasOwnSources ||= /^-[if]$|index|find-links/.test(option);
    const included = /^(?:-[rc]|--requirement|--constraint)$/.test(option) &&
      tree.at(joinPath(listed.entry.folder, value.replace(/^file:/, "")));
    if (!included || files.has(included) || files.size > MAX_INCLUDED) continue;
    files.add(included);
    addRequirements(list, linesOf(included, tree), tree, files, /^--?c/.test(option) ? list.constraints : into);
  }
}

function addPip(list: PythonList, { entry: { path }, line, text }: Listed, into = list.pip): void {
  // `numpy=1.2` and `numpy 1.2` mean a pin, though pip refuses them.
  const mended = text.replace(/\s+/g, " ").trim().replace(
    /^([\w.-]{1,80})(?: ?= ?| )(\d[\w.]{0,40})(?:=\w+)?$/,
    "$1==$2",
  );
  const requirement = requirementOf(mended);
  if (requirement.form === "named") {
    const extras = /^[\w.-]+ ?(\[[\w ,.-]*\])/.exec(mended)?.[1] ?? "";
    const marker = /;([\w\s.<>=!~'"(),*-]{1,400}?)(?: --|$)/.exec(mended)?.[1]?.trim();
    const name = MEANT_ON_PYPI.get(requirement.name) ?? requirement.name;
    const range = name === requirement.name || name === "tensorflow" ? requirement.range : "";
    // A build such as `+cu118` lies on its maker's own index.
    const spec = extras + range.replace(/\+[\w.]+/, "") + (marker ? `; ${marker}` : "");
    into.push({ name, ...spec && { spec }, path, line });
  } else if (requirement.form === "location") {
    const { location, name = /([\w.-]{1,80}?)(?:\.git)?(?:@[^/]*)?$/.exec(location.slice(-200))?.[1] ?? "" } =
      requirement;
    if (!/^\w[\w.-]*$/.test(name)) return;
    // `pip freeze` gives the folder in which conda built a package, in place of its version.
    if (requirement.name && /^file:.*(?:\/work\b|dist\/.*\.whl)/.test(location)) {
      into.push({ name: normalName(name), path, line });
    } else {
      const reason = `${path} takes ${name} from an address or a folder, and a build reaches only the registries.`;
      list.lacks.push({ part: "Python", name: normalName(name), reason, path, line });
    }
  }
}

function addConda(list: PythonList, listed: Listed): void {
  const file = CONDA_FILE.exec(listed.text);
  const text = file ? `${file[1]}::${file[3]}=${file[4]}=${file[5]}` : listed.text;
  const [, channel, name, spec] = CONDA_SPEC.exec(text) ?? [];
  if (!name) return;
  if (spec!.endsWith("=pypi_0")) return addPip(list, { ...listed, text });
  list.hasOwnSources ||= channel !== undefined && channel !== "conda-forge";
  list.conda.push({ name: name.toLowerCase(), ...spec && { spec }, path: listed.entry.path, line: listed.line });
}

/** Poetry's and Pipenv's ranges, as pip spells them. */
function rangeOf(given: unknown): string {
  if (typeof given !== "string" || given.includes("|")) return "";
  return given.split(",").map((part) => {
    const [, sign, version] = /^(\^|~(?!=)|)(\d[\w.*]*)$/.exec(part.trim()) ?? [];
    if (!version) return part.trim().replace(/^\*$/, "");
    if (!sign) return `==${version}`;
    const numbers = version.split(".").map((number) => parseInt(number));
    const at = Math.min(numbers.length - 1, sign === "~" ? 1 : Math.max(0, numbers.findIndex(Boolean)));
    return `>=${version},<${[...numbers.slice(0, at), numbers[at]! + 1].join(".")}`;
  }).join(",");
}

function lockIn(entry: Entry, facts: Facts): PythonList {
  const { tree } = facts;
  const list = { ...emptyList(entry.path), isLock: true };
  const content = tree.content(entry);
  if (entry.name === "Pipfile.lock") {
    const file = parseSettings(".json", content);
    for (const [name, record] of Object.entries(tableAt(file, "default"))) {
      const { version, markers } = tableAt(record);
      addPip(list, {
        entry,
        text: version ? `${name}${version}${markers ? `; ${markers}` : ""}` : `${name} @ https://elsewhere`,
      });
    }
    const python = tableAt(file, "_meta", "requires").python_version;
    return { ...list, pythons: python ? `==${python}.*` : undefined };
  }
  if (/conda|pixi/.test(entry.name)) {
    const platform = Deno.build.arch === "aarch64" ? "linux-aarch64" : "linux-64";
    for (const text of new Set(tree.lines(entry).map((line) => line.slice(0, 500).replace(/^.*?(?=https:)/, "")))) {
      const wheel = /\/(\w{1,80})-(\d[\w.]{0,40})-[^/]*\.whl$/.exec(text);
      if (wheel) addPip(list, { entry, text: `${wheel[1]}==${wheel[2]}` });
      else if ([platform, "noarch"].includes(CONDA_FILE.exec(text)?.[2] ?? "")) addConda(list, { entry, text });
    }
    return { ...list, pip: uniqueBy(list.pip, ({ name }) => name), conda: uniqueBy(list.conda, ({ name }) => name) };
  }
  // These locks hold the packages of every system and group, so the project says what to install, and they say which version.
  const file = parseSettings(".toml", content);
  const project = tree.at(joinPath(entry.folder, "pyproject.toml"));
  const roots = project ? listIn(project, facts) : list;
  const packages = Object.values(tableAt(file, "package")).slice(0, MAX_ITEMS).map((record) => tableAt(record));
  for (const [name, records] of Map.groupBy(packages, ({ name }) => normalName(String(name)))) {
    for (const { version, source, markers, "resolution-markers": forks } of records) {
      const { git, url, type, path, directory, editable, virtual } = tableAt(source);
      const marker = Array.isArray(forks) ? forks.map((fork) => `(${fork})`).join(" or ") : markers;
      if (editable === "." || virtual) continue;
      if (git ?? path ?? directory ?? editable ?? (type === "legacy" ? undefined : url)) {
        addPip(list, { entry, text: `${name} @ https://elsewhere` });
      } else if (records.length === 1) addPip(list, { entry, text: `${name}==${version}` }, list.constraints);
      else if (typeof marker === "string" && marker.length < 400) {
        addPip(list, { entry, text: `${name}==${version}; ${marker}` }, list.constraints);
      }
    }
  }
  const isImported = ({ name }: Wanted): boolean =>
    facts.dependencies.needs.some(({ names }) => names.map(normalName).includes(name));
  const pip = [...roots.pip, ...list.constraints.filter(isImported).map(({ name, path }) => ({ name, path }))];
  return {
    ...list,
    pip: uniqueBy(pip, ({ name }) => name).filter(({ name }) => !list.lacks.some((lack) => lack.name === name)),
    hasOwnSources: roots.hasOwnSources,
    pythons: rangeOf(file["requires-python"]) || roots.pythons,
  };
}
