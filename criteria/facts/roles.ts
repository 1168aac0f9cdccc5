import type { PackageFile } from "../../core/package/types.ts";
import { spacedWords, wordSet } from "../../core/package/names.ts";
import { anyOf } from "./words.ts";

/** What a file is for, as far as its name and place tell. */
export type Role = "doc" | "code" | "data" | "figure" | "weights" | "settings" | "paper" | "aside" | "other";

const LANGUAGE_ENDINGS = {
  Python: "py pyx",
  R: "r rmd qmd rnw",
  Stata: "do ado doh mata",
  MATLAB: "m mlx",
  Julia: "jl",
  Java: "java",
  JavaScript: "js mjs cjs jsx ts tsx",
  "C/C++": "c h cc cpp cxx hpp hh cu cuh",
  Rust: "rs",
  shell: "sh bash zsh ksh sbatch slurm pbs",
  // These count as code, but only their comments and strings are read.
  batch: "bat cmd ps1",
  SAS: "sas",
  SPSS: "sps",
  SQL: "sql",
  Stan: "stan",
  Go: "go",
  Scala: "scala",
  Kotlin: "kt",
  "C#": "cs",
  Fortran: "f f90 f95 for",
  Haskell: "hs lhs",
  OCaml: "ml mli",
  Coq: "v",
  Agda: "agda",
  Lean: "lean",
  Isabelle: "thy",
  Racket: "rkt",
  Ruby: "rb",
  Perl: "pl pm",
  PHP: "php",
  Lua: "lua",
  Swift: "swift",
  Solidity: "sol",
  Mathematica: "nb wl",
  GAMS: "gms",
  NCL: "ncl",
  NetLogo: "nlogo",
  Nextflow: "nf",
  Snakemake: "smk",
} as const;

export type Language = keyof typeof LANGUAGE_ENDINGS;

export const LANGUAGE_BY_ENDING: ReadonlyMap<string, Language> = new Map(
  Object.entries(LANGUAGE_ENDINGS).flatMap(([language, endings]) =>
    endings.split(" ").map((ending) => [ending, language as Language] as const)
  ),
);

export const TABLE_ENDINGS = wordSet(`
  csv tsv tab xlsx xls xlsm ods dta sav por sas7bdat xpt parquet feather arrow arff rds rda rdata jsonl ndjson sqlite
  sqlite3 db dbf fst`);
export const VENDOR_PROJECT_ENDINGS = wordSet(`
  nvp nvpx mx12 mx18 mx20 mx22 mx24 mqda mex atlproj atlproj8 atlproj9 atlproj22 atlproj23 atlproj24 atlasti hpr7 opj
  opju pzf jmp mtw mpj numbers accdb wf1 twbx pbix`);
export const DATA_ENDINGS: ReadonlySet<string> = new Set([
  ...TABLE_ENDINGS,
  ...VENDOR_PROJECT_ENDINGS,
  ...wordSet(`
    mat npy npz h5 hdf5 hdf h5ad nc nc4 pkl pickle jld jld2 dat data fasta fa fna faa fastq fq bed vcf gff gtf bam nwk
    tre nex phy shp gpkg geojson grib fits nii edf pdb cif xyz conll conllu gml graphml edgelist mtx tfrecord qdpx bson`),
]);
export const IMAGE_ENDINGS = wordSet("png jpg jpeg gif svg eps ps tif tiff bmp webp emf wmf gph fig");
export const WEIGHT_ENDINGS = wordSet(`
  pt pth ckpt safetensors onnx pb tflite keras joblib caffemodel t7 gguf model weights net pdparams params tar`);
const MEDIA_ENDINGS = wordSet("wav mp3 flac mp4 avi mov");
const DOC_ENDINGS = wordSet("md markdown mdx rst adoc asciidoc org rd cff pdf docx doc odt rtf");
const SETTINGS_ENDINGS = wordSet(
  "yml yaml toml cfg ini conf properties gradle kts sbt cmake lock nix def mk cabal opam gin",
);

export const DATA_FOLDER =
  /\b(?:data|datasets?|rawdata|raw|inputs?|corpus|corpora|responses|transcripts?|interviews?|measurements|stimuli)\b/;
const RESULT_FOLDER =
  /\b(?:results?|outputs?|out|figures?|figs?|plots?|tables?|graphs?|charts?|exhibits|reports?)\d*\b/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|testing|testthat|__tests__|specs?|unit_?tests?|testdata|fixtures)(?:\/|$)/i;
const TEST_NAME = /^(?:tests?[_-].*|.*[_.-](?:test|spec)s?|conftest|runtests|testthat)\.\w+$|^\w+Tests?\.java$/;
export const DOC_NAME = anyOf(
  /read ?me|\b(?:install|instruction|usage|guide|manual|howto|getting started|documentation|description|notes?\b)/,
  /\b(?:code ?book|dictionary|changelog|changes|news|citation|status|authors|contact|metadata|overview|about|specs?|sources?|data)\b/,
);
const SETTINGS_NAME = anyOf(
  /^(?:gnu)?makefile|^snakefile|dockerfile|^containerfile|^singularity|^apptainer|^vagrantfile|^justfile|^pipfile/,
  /^(?:description|namespace|require|cmakelists\.txt|pom\.xml|build\.xml|apt\.txt|runtime\.txt)$|^\./,
  /(?:requirements?|constraints|environment|packages|dependencies)[\w.-]*\.(?:txt|in)$/,
  /^(?:package(?:-lock)?|codemeta|devcontainer|composer|deno|[tj]sconfig|manifest|vcpkg|cmake\w{4,12}|compile_commands|renovate)\.json$|[.-]schema\.json$/,
  /(?:config|settings?|param(?:eter)?s?|\bargs|hparams|options)[\w.-]*\.(?:json|xml|txt)$/,
);
const PAPER_NAME = /\b(?:paper|pre ?print|manuscript|article|camera ready|thesis|poster|slides|presentation)\b/;
export const LICENCE_NAME = /^(?:(?:un)?licen[cs]es?|copying|copyright)(?![a-z])|[_.-]licen[cs]e(?:\.\w+)?$/i;

/** What a folder's path says about the files in it. Worked out once per folder. */
export interface FolderTraits {
  data: boolean;
  results: boolean;
  tests: boolean;
  settings: boolean;
  hidden: boolean;
}

export function traitsOf(folder: string): FolderTraits {
  const words = spacedWords(folder);
  return {
    // Android keeps an app's assets in res/raw.
    data: DATA_FOLDER.test(words.replace("res raw", "")),
    results: RESULT_FOLDER.test(words),
    tests: TEST_FOLDER.test(folder),
    settings: /\b(?:configs?|configurations?|conf|settings|static|templates?|assets|public|locales?|frontend|backend)\b/
      .test(words),
    hidden: /(?:^|\/)\./.test(folder),
  };
}

export function isTestName(name: string): boolean {
  return TEST_NAME.test(name);
}

export function roleOf(file: PackageFile, name: string, ending: string, folder: FolderTraits): Role {
  if (file.setAside === "log") return (folder.data || folder.results) && ending === "log" ? "data" : "aside";
  if (file.setAside || file.form === "symlink") return "aside";
  if (folder.hidden) return "settings";
  if (/^h(?:df)?5$/.test(ending) && /model|weight|checkpoint/i.test(name)) return "weights";
  if (DATA_ENDINGS.has(ending)) return folder.tests ? "other" : "data";
  if (LANGUAGE_BY_ENDING.has(ending) || ending === "ipynb") {
    if (/^readme\./i.test(name)) return "doc";
    return ending === "sql" && (folder.data || file.size > 200_000) ? "data" : "code";
  }
  if (IMAGE_ENDINGS.has(ending)) return folder.data && !folder.results ? "data" : "figure";
  if (WEIGHT_ENDINGS.has(ending) && (ending !== "tar" || /\.(?:pth|pt|ckpt)\.tar$/.test(name))) {
    return file.form === "text" ? "other" : "weights";
  }
  if (MEDIA_ENDINGS.has(ending)) return folder.data ? "data" : "other";
  if (LICENCE_NAME.test(name)) return "other";
  if (DOC_ENDINGS.has(ending)) return documentRole(name, ending, folder);
  if (SETTINGS_ENDINGS.has(ending) || SETTINGS_NAME.test(name)) return "settings";
  const words = spacedWords(name);
  if (/^(?:txt|text|html?|tex|)$/.test(ending) && DOC_NAME.test(words.replace(/\b(?:data|sources?|specs?)\b/g, ""))) {
    return "doc";
  }
  if (folder.tests || file.size < 16 || file.form === "archive") return "other";
  if (ending === "json") return folder.settings ? "settings" : "data";
  if (/^(?:tex|html?|css|bib|sty|cls|bst|csl)$/.test(ending)) return "other";
  if (folder.data) return "data";
  return ending === "txt" && !folder.settings ? "data" : "other";
}

function documentRole(name: string, ending: string, folder: FolderTraits): Role {
  const words = spacedWords(name);
  if (DOC_NAME.test(words)) return "doc";
  if (ending !== "pdf" && ending !== "docx") return "doc";
  if (PAPER_NAME.test(words) && !/artifact|artefact|appendix|supplement/.test(words)) return "paper";
  return folder.results || /^(?:fig|plot|tab(?:le)?\b|graph)/.test(words) ? "figure" : "doc";
}
