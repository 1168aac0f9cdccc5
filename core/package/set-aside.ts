import { baseName, commonFolder, extensionOf, folderOf, wordSet } from "./names.ts";
import type { PackageFile, SetAside } from "./types.ts";

const VENDORED_FOLDERS = wordSet(`node_modules bower_components jspm_packages vendor vendored vendors third_party
  third-party thirdparty 3rdparty 3rd_party 3rd-party site-packages dist-packages .venv .conda .pixi .yarn .tox .nox
  .eggs site_libs _extensions`);
/** Also common names for data from elsewhere and for the authors' own experiments, so they cover only code. */
const FOREIGN_CODE_FOLDERS = wordSet("external externals extern");
const GENERATED_FOLDERS = wordSet(`.ipynb_checkpoints __pycache__ .rproj.user .idea .vscode .vs .settings .gradle
  .pytest_cache .mypy_cache .ruff_cache .quarto .snakemake .nextflow .jekyll-cache _freeze cmakefiles htmlcov _sources _static
  .doctrees`);
const VENDORED_PATH = new RegExp(
  "/(?:renv/(?:library|staging|sandbox|cellar)|packrat/(?:lib|lib-r|lib-ext|src)|gradle/wrapper|\\.mvn/wrapper" +
    "|ado/(?:plus|stbplus)|stbplus|[^/]+_files/(?:libs|[^/]+-\\d[\\d.]*))/$",
);
const GENERATED_PATH = new RegExp(
  "/(?:target/(?:classes|test-classes|generated-sources|maven-status|surefire-reports|debug|release)" +
    "|build/(?:classes|tmp|generated|intermediates|(?:lib|temp|bdist)\\.[^/]+)|docs?/_build|cmake-build-[^/]+" +
    "|[^/]+\\.(?:egg-info|dist-info|rcheck|dsym))/$",
);
/** Files that a tool writes at the top of a folder that it fills. */
const FOLDER_MARKERS = new Map<string, SetAside>([
  ["pyvenv.cfg", "vendored"],
  ["stata.trk", "vendored"],
  ["CMakeCache.txt", "generated"],
  [".rustc_info.json", "generated"],
]);
/** Spares most files of a huge package the closer look. */
const TELLING_NAME = /\.(?:cfg|trk|ado)$|CMakeCache|rustc_info|history$|readme/i;
const VENDORED_FILES = wordSet("gradlew gradlew.bat mvnw mvnw.cmd get-pip.py ez_setup.py versioneer.py");
const WEB_LIBRARY = new RegExp(
  "[.-]min\\.(?:js|css)$|^(?:jquery(?:[.-]ui)?|bootstrap(?:\\.bundle|-theme)?|d3|popper|lodash|underscore|modernizr" +
    "|mathjax|plotly(?:-latest)?|font-?awesome|normalize|angular|react(?:-dom)?|vue|leaflet|moment|htmlwidgets)" +
    "(?:[.-]v?\\d[\\d.]*)?\\.(?:js|css)$",
);
const GENERATED_FILES = wordSet(".rhistory .rapp.history .classpath .project .coverage rcppexports.r rcppexports.cpp");
const GENERATED_EXTENSIONS = wordSet("aux bbl blg fls fdb_latexmk iml asv swp");
const LOG_EXTENSIONS = wordSet("log smcl rout stdout stderr");
const LOG_NAME = /^slurm[-_].*\.(?:out|err)$|^nohup\.out$|\.(?:log\.\d+|[oe]\d{4,}|rout\.(?:save|fail))$/;
const COMPILED = wordSet(`exe dll so dylib o obj a lib class jar war pyc pyo pyd whl egg rlib mex mexa64 mexw32 mexw64
  mexmaci64 mexmaca64 mlib mo plugin wasm apk msi dmg`);
const DATA_EXTENSIONS = wordSet("csv tsv dta sav rds rda rdata xlsx xls parquet feather mat npy npz h5 nc shp dbf");
const DATA_FOLDER = /\/[^/]*(?:data|input|raw|result|output|valid)[^/]*\//;

/** Judges each file by its path inside the package, and by the files beside it. */
export class SetAsideRules {
  #marked = new Map<string, SetAside>();
  #byFolder = new Map<string, SetAside | "foreign-code" | null>([["", null]]);

  constructor(files: readonly PackageFile[]) {
    const stataLetters = new Map<string, Set<string>>();
    const withReadme = new Set<string>();
    for (const { path } of files) {
      if (!TELLING_NAME.test(path)) continue;
      const name = baseName(path);
      const folder = folderOf(path);
      const marker = FOLDER_MARKERS.get(name);
      if (marker) this.#marked.set(folder, marker);
      else if (name === "history" && folder.endsWith("/conda-meta/")) this.#marked.set(folderOf(folder), "vendored");
      else if (/^readme/i.test(name)) withReadme.add(folder);
      else if (name.endsWith(".ado") && baseName(folder.slice(0, -1)) === name[0]) {
        const library = folderOf(folder);
        stataLetters.set(library, (stataLetters.get(library) ?? new Set()).add(folder));
      }
    }
    // A tool that was run in the authors' own folder does not make that folder its own.
    const outermost = commonFolder(files);
    for (const folder of this.#marked.keys()) {
      if (outermost.startsWith(folder) || withReadme.has(folder)) this.#marked.delete(folder);
    }
    // Stata installs add-ons under their first letter: `r/reghdfe.ado`.
    for (const letters of stataLetters.values()) for (const folder of letters) this.#marked.set(folder, "vendored");
    // The folder around the whole package may have any name, even `vendor`.
    this.#byFolder.set(outermost, null);
  }

  judge({ path, form }: PackageFile, isProgram: boolean): SetAside | undefined {
    const byFolder = this.#judgeFolder(folderOf(path));
    if (byFolder && byFolder !== "foreign-code") return byFolder;
    const name = baseName(path).toLowerCase();
    const extension = extensionOf(name);
    if (byFolder && !DATA_EXTENSIONS.has(extension)) return "vendored";
    if (form === "binary" && (isProgram || COMPILED.has(extension))) return "binary";
    if (LOG_EXTENSIONS.has(extension) || LOG_NAME.test(name)) return "log";
    if (GENERATED_FILES.has(name) || GENERATED_EXTENSIONS.has(extension) || name.endsWith("~")) return "generated";
    if (VENDORED_FILES.has(name) || ((extension === "js" || extension === "css") && WEB_LIBRARY.test(name))) {
      return "vendored";
    }
    return extension === "r" && /(?:^|\/)(?:renv\/activate|packrat\/init)\.R$/.test(path) ? "vendored" : undefined;
  }

  #judgeFolder(folder: string): SetAside | "foreign-code" | null {
    let verdict = this.#byFolder.get(folder);
    if (verdict !== undefined) return verdict;
    const path = "/" + folder.toLowerCase();
    const name = baseName(path.slice(0, -1));
    verdict = this.#judgeFolder(folderOf(folder)) ?? this.#marked.get(folder) ?? null;
    if (verdict === null) {
      if (VENDORED_FOLDERS.has(name) || VENDORED_PATH.test(path)) verdict = "vendored";
      else if (GENERATED_FOLDERS.has(name) || GENERATED_PATH.test(path)) verdict = "generated";
      else if (FOREIGN_CODE_FOLDERS.has(name) && !DATA_FOLDER.test("/" + baseName(folderOf(path).slice(0, -1)) + "/")) {
        verdict = "foreign-code";
      }
    }
    this.#byFolder.set(folder, verdict);
    return verdict;
  }
}
