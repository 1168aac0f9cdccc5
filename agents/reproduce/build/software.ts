/** What a package needs installed, from its facts. This runs in the reader, and only names and versions leave it. */
import { wordSet } from "../../../core/package/names.ts";
import { normalName } from "../../../criteria/facts/dependencies/declared.ts";
import { parseSettings, tableAt } from "../../../criteria/facts/dependencies/manifests.ts";
import { type Need, needsOf } from "../../../criteria/facts/dependencies/needs.ts";
import { DISTRIBUTION_NAMES } from "./names.ts";
import { instructionsOf } from "../../../criteria/facts/dry-run/containers.ts";
import { buildsOf } from "../../../criteria/facts/environment/docker.ts";
import { type Install, installsOf } from "../../../criteria/facts/environment/installs.ts";
import { languageVersions } from "../../../criteria/facts/environment/languages.ts";
import { manifestsOf, routeTo } from "../../../criteria/facts/environment/routes.ts";
import type { Facts } from "../../../criteria/facts/facts.ts";
import { versionsIn } from "../../../criteria/facts/programs/python/absent-modules.ts";
import { byDepth, depthOf, type Entry, type Tree } from "../../../criteria/facts/tree.ts";
import { uniqueBy } from "../../../criteria/facts/words.ts";
import { type PythonList, pythonLists } from "./python-lists.ts";
import { type Stamps, stampsIn } from "./stamps.ts";
import type { Lack, Part, Wanted, Where } from "./types.ts";

/** A library that code loads. `spec` is a version that the docs give for it. */
export interface Import extends Wanted {
  part: Part;
  /** The docs or a script say to install it, so its name is the authors' word and not our guess. */
  isNamed: boolean;
  /** Absent if the documented steps load it. Otherwise the scripts that do. */
  onlyIn?: string[];
}

export interface RLock extends Where {
  packages: Wanted[];
}

export interface Dockerfile {
  path: string;
  /** The folder that it copies from. */
  context: string;
  /** The images that it starts from. */
  bases: string[];
  /** The docs' route builds it. */
  isDocumented: boolean;
}

export interface Software {
  /** Of the code that the documented steps run. */
  languages: string[];
  /** The programs that its shell scripts and recipes start. */
  called: string[];
  /** The endings of the notebooks and reports among that code. */
  documents: string[];
  /** The languages of all Jupyter notebooks, by path. */
  notebooks: Record<string, string>;
  /** Such as `3.9` for `Python`, where the package gives one. */
  versions: Record<string, { version: string; orLater: boolean }>;
  imports: Import[];
  /** Alternatives, the one that a reader would take first. */
  pythonLists: PythonList[];
  rLock?: RLock;
  /** What a DESCRIPTION lists. */
  rList?: RLock;
  /** Folders that are themselves a library to install. */
  projects: { part: Part; folder: string }[];
  julia?: { path: string; project: string; manifest?: string };
  dockerfile?: Dockerfile;
  lacks: Lack[];
  stamps: Stamps;
}

const PARTS: readonly string[] = ["Python", "R", "Julia"];
const FRAMEWORKS = wordSet("torch pytorch tensorflow keras jax");
const FOR_ANALYSIS = wordSet(
  `numpy pandas scipy matplotlib seaborn scikit-learn statsmodels plotly pillow pyyaml tqdm openpyxl xlrd tabulate pyarrow
  jinja2 ipython`,
);
const MAX_OTHER_SCRIPTS = 300;
const R_NAME = /^[a-z][a-z\d.]{0,80}$/i;

/** `running` is the code of the steps that will be attempted. Without it, all that the docs describe is provided for. */
export function softwareOf(facts: Facts, running?: ReadonlySet<Entry>): Software {
  const narrowed = running ? narrowedTo(running, facts) : facts;
  const { tree, code, workflow, dryRun, recipes } = narrowed;
  const installs = installsOf(dryRun.runs).filter(({ setup }) => setup.entry.role !== "aside");
  const manifests = manifestsOf(installs, facts);
  const offered = manifests.filter((manifest) =>
    manifest.family !== "Docker" && routeTo(manifest, manifests, installs, facts).isOffered
  );
  const stated = languageVersions(
    facts,
    manifests.filter(({ entry }) => depthOf(entry) <= 1).map(({ entry }) => entry),
  );
  const imports = importsOf(narrowed);
  const renv = renvLock(tree);
  const onRoute = installs.filter(({ run, setup }) => run.step?.purpose === "route" && !setup.context.isContained);
  const shell = [...workflow.sources, ...recipes.filter(({ entry }) => workflow.has(entry))];
  const software: Software = {
    languages: [...new Set(workflow.sources.map(({ language }) => language))],
    called: [
      ...new Set(
        shell.filter(({ language }) => language !== "Stata").flatMap(({ commands }) => commands)
          .map(({ words }) => words[0] ?? "").filter((word) => /^[\w.+-]{1,30}$/.test(word)),
      ),
    ],
    documents: [...new Set(workflow.sources.map(({ entry }) => entry.ending))]
      .filter((ending) => /^(?:ipynb|rmd|qmd|rnw)$/.test(ending)),
    notebooks: Object.fromEntries(
      code.sources.filter(({ entry }) => entry.ending === "ipynb").map(({ entry, language }) => [entry.path, language]),
    ),
    // A file's word outranks the README's, which comes first.
    versions: Object.fromEntries(
      [
        ...stated.filter(({ entry }) => entry.role === "doc").reverse(),
        ...stated.filter(({ entry }) => entry.role !== "doc").reverse(),
      ]
        .filter(({ language, version }) => language !== "Python" || /^(?:2\.7|3\.\d+)$/.test(version))
        .map(({ language, version, orLater = false }) => [language, { version, orLater }]),
    ),
    imports,
    pythonLists: pythonLists(facts, onRoute, offered, manifests),
    rLock: renv?.lock,
    rList: descriptionList(facts),
    projects: projectsOf(facts, onRoute),
    julia: juliaProject(tree),
    dockerfile: dockerfileOf(facts),
    lacks: [...renv?.lacks ?? [], ...fromCodeHosts(facts)],
    stamps: stampsIn(tree),
  };
  return running ? withoutUnusedFrameworks(software, facts) : software;
}

function narrowedTo(running: ReadonlySet<Entry>, facts: Facts): Facts {
  const sources = facts.code.sources.filter(({ entry }) => running.has(entry));
  return {
    ...facts,
    workflow: { ...facts.workflow, sources, has: (entry) => running.has(entry) },
    dependencies: { ...facts.dependencies, needs: needsOf(sources, facts.tree, facts.modules) },
  };
}

/** Where training is not attempted, tables and plots need none of its gigabytes. The lists still give the versions. */
function withoutUnusedFrameworks(software: Software, { dependencies }: Facts): Software {
  const used = software.imports.filter(({ part, onlyIn }) => part === "Python" && !onlyIn);
  const isPlain = ({ name }: Wanted): boolean => FOR_ANALYSIS.has(normalName(name));
  if (!dependencies.needs.some(({ name }) => FRAMEWORKS.has(name)) || !used.every(isPlain)) return software;
  return {
    ...software,
    imports: software.imports.filter((each) => each.part !== "Python" || !each.onlyIn)
      .map((each) => used.includes(each) ? { ...each, isNamed: true } : each),
    pythonLists: software.pythonLists.map((list) => ({
      ...list,
      label: `${list.label} (only what these steps import)`,
      pip: list.pip.filter(isPlain),
      conda: list.conda.filter((wanted) => isPlain(wanted) || /^(?:python|r|r-.*)$/.test(wanted.name)),
    })),
    projects: software.projects.filter(({ part }) => part !== "Python"),
  };
}

function importsOf({ tree, code, modules, workflow, dependencies }: Facts): Import[] {
  const named = new Map(
    dependencies.declared.filter(({ entry, by }) => /^(?:doc|code)$/.test(entry.role) && by !== "install_github")
      .map(({ ecosystem, name }) => [`${ecosystem} ${normalName(name)}`, name]),
  );
  const importOf = ({ ecosystem, name, names, entry, line }: Need): Import => {
    const given = names.map((each) => named.get(`${ecosystem} ${normalName(each)}`)).find(Boolean);
    const version = given && ecosystem === "Python" &&
      versionsIn(tree).of(normalName(name)).find(({ bound, version, entry }) =>
        bound === "exact" && version.includes(".") && entry.role === "doc"
      )?.version;
    return {
      part: ecosystem as Part,
      // For a module of another name, the table knows the usual distribution better than prose does.
      name: ecosystem === "Python" && given && !DISTRIBUTION_NAMES.has(name) ? given : name,
      ...version && { spec: `==${version}${version.split(".").length < 3 ? ".*" : ""}` },
      isNamed: given !== undefined,
      path: entry.path,
      line,
    };
  };
  const imports = new Map<string, Import>();
  const add = (need: Need, script?: string): void => {
    if (!PARTS.includes(need.ecosystem) || !/^\w[\w.-]{0,80}$/.test(need.name)) return;
    const made = (): Import => ({ ...importOf(need), ...script && { onlyIn: [] } });
    imports.getOrInsertComputed(`${need.ecosystem} ${need.name}`, made).onlyIn?.push(script!);
  };
  for (const need of dependencies.needs) add(need);
  const others = code.sources.filter(({ entry, language }) => PARTS.includes(language) && !workflow.has(entry));
  for (const source of others.slice(0, MAX_OTHER_SCRIPTS)) {
    for (const need of needsOf([source], tree, modules)) add(need, source.entry.path);
  }
  // The facts take these for granted, and scripts install some packages that they load in ways that are not followed.
  const inR = workflow.sources.filter(({ language }) => language === "R").flatMap(({ entry, imports, calls }) =>
    [
      ...imports,
      ...calls.filter(({ name }) => /^(?:library|require)$/.test(name)).map(({ text, line }) => ({
        module: text.replace(/["']/g, ""),
        line,
      })),
    ]
      .filter(({ module }) => /^(?:knitr|rmarkdown|renv|remotes|devtools|BiocManager|pacman)$/.test(module))
      .map(({ module, line }) => ({ name: module, entry, line }))
  );
  const installed = dependencies.declared.filter(({ ecosystem, by, entry, name }) =>
    ecosystem === "R" && /^(?:install\.packages|.*p_load)$/.test(by ?? "") && workflow.has(entry) && R_NAME.test(name)
  );
  for (const { name, entry, line } of [...inR, ...installed]) {
    imports.getOrInsert(`R ${name}`, { part: "R", name, isNamed: true, path: entry.path, line });
  }
  return [...imports.values()];
}

function fromCodeHosts({ dependencies }: Facts): Lack[] {
  return uniqueBy(dependencies.declared.filter(({ by }) => by?.endsWith("install_github")), ({ name }) => name)
    .map(({ name, entry, line }) => notInRegistry(name, entry.path, line));
}

function notInRegistry(name: string, path: string, line?: number): Lack {
  return {
    part: "R",
    name,
    path,
    line,
    reason: `${path} takes ${name} from elsewhere than a registry, and a build reaches only those.`,
  };
}

function renvLock(tree: Tree): { lock: RLock; lacks: Lack[] } | undefined {
  const [entry] = tree.named("renv.lock").filter(({ role }) => role !== "aside").sort(byDepth);
  if (!entry) return undefined;
  const records = Object.entries(tableAt(parseSettings(".json", tree.content(entry)), "Packages"))
    .map(([name, record]) => ({ name, spec: String(tableAt(record).Version), source: String(tableAt(record).Source) }))
    .filter(({ name, spec }) => R_NAME.test(name) && /^\d[\d.-]{0,30}$/.test(spec) && name !== "renv");
  const isServed = (source: string): boolean => /^(?:Repository|CRAN|Bioconductor|undefined)$/i.test(source);
  const { path } = entry;
  return records.length === 0 ? undefined : {
    lock: {
      path,
      packages: records.filter(({ source }) => isServed(source)).map(({ name, spec }) => ({ name, spec, path })),
    },
    lacks: records.filter(({ source }) => !isServed(source)).map(({ name }) => notInRegistry(name, path)),
  };
}

function descriptionList({ tree, dependencies }: Facts): RLock | undefined {
  const entry = tree.at("DESCRIPTION");
  const content = entry ? tree.content(entry) : "";
  const required = [...content.matchAll(/^(?:Depends|Imports|LinkingTo):(.*(?:\n[ \t].*)*)/gm)].join().split(/[^\w.]/);
  const packages = dependencies.declared.filter((declared) =>
    declared.entry === entry && R_NAME.test(declared.name) &&
    (required.includes(declared.name) || dependencies.needs.some(({ name }) => name === declared.name))
  ).map(({ name, line }) => ({ name, path: "DESCRIPTION", line }));
  return packages.length > 0 ? { path: "DESCRIPTION", packages } : undefined;
}

function projectsOf({ tree, workflow }: Facts, installs: readonly Install[]): Software["projects"] {
  const isProject = (entry: Entry): boolean =>
    entry.name === "setup.py" ||
    (entry.name === "pyproject.toml" && /^\[(?:build-system|project)\]/m.test(tree.content(entry)));
  const folders = installs.flatMap(({ manifests, setup }) =>
    // These two install a project only if it says how it is built.
    manifests.filter((entry) =>
      isProject(entry) &&
      (/^pip/.test(setup.program) || setup.args[0] === "pip" || /^\[build-system\]/m.test(tree.content(entry)))
    )
  ).map(({ folder }) => folder);
  const description = tree.at("DESCRIPTION");
  const name = description && /^Package: *([a-z][a-z\d.]*)/im.exec(tree.content(description))?.[1];
  const isLoaded = workflow.sources.some(({ imports, calls }) =>
    imports.some(({ module }) => module === name) ||
    calls.some((call) => /^(?:library|require)$/.test(call.name) && call.text.replace(/["']/g, "") === name)
  );
  return [
    ...[...new Set(folders)].slice(0, 5).map((folder) => ({ part: "Python" as const, folder })),
    ...name && isLoaded ? [{ part: "R" as const, folder: "" }] : [],
  ];
}

function dockerfileOf(facts: Facts): Dockerfile | undefined {
  const build = buildsOf(facts).find(({ run, hasTarget }) => run.step?.purpose === "route" && !hasTarget);
  const entry = build?.dockerfile ?? facts.tree.at("Dockerfile");
  if (!entry) return undefined;
  const stages = instructionsOf(entry, facts.tree).filter(({ verb }) => verb === "FROM")
    .map(({ text }) => text.split(/\s+/).filter((word) => !word.startsWith("--")));
  const bases = stages.map(([base = ""]) => base).filter((base) =>
    base !== "scratch" && !stages.some(([, , name]) => name === base)
  );
  if (!bases.every((base) => /^\w[\w./:@-]{0,300}$/.test(base))) return undefined;
  return { path: entry.path, context: build?.context ?? entry.folder, bases, isDocumented: build !== undefined };
}

function juliaProject(tree: Tree): Software["julia"] {
  const [project] = tree.settings(/^(?:Julia)?Project\.toml$/);
  if (!project) return undefined;
  const manifest = tree.entries.find(({ folder, name }) =>
    folder === project.folder && /^(?:Julia)?Manifest\.toml$/.test(name)
  );
  return { path: project.path, project: tree.content(project), manifest: manifest && tree.content(manifest) };
}
