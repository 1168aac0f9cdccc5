/** Which names may be installed though no author or user gave them. Any other may be a stranger's package. */
import { normalName } from "../../../criteria/facts/dependencies/declared.ts";
import { DISTRIBUTIONS } from "../../../criteria/facts/dependencies/knowledge.ts";
import { ON_BIOCONDUCTOR } from "../../../criteria/facts/environment/known-names.ts";
import { ON_CRAN, ON_JULIA, ON_PYPI } from "../../../criteria/fixes/registry-names.ts";
import type { Part } from "./types.ts";

export const DISTRIBUTION_NAMES: ReadonlySet<string> = new Set([...DISTRIBUTIONS.values()].map(([usual]) => usual!));
const PYPI = new Set([...ON_PYPI, ...DISTRIBUTION_NAMES].map(normalName));
/** Where conda's name, which the facts may give, is not PyPI's. */
const FROM_CONDA = new Map([["pytorch", "torch"], ["pytables", "tables"], ["matplotlib-base", "matplotlib"], [
  "seaborn-base",
  "seaborn",
], ["opencv", "opencv-python"]]);

export function pypiName(name: string): string {
  return FROM_CONDA.get(name) ?? normalName(name);
}

/** The package that a well-known module or library comes in. */
export function knownPackage(part: Part, loaded: string): string | undefined {
  if (part === "R") return ON_CRAN.has(loaded) || ON_BIOCONDUCTOR.has(loaded) ? loaded : undefined;
  if (part === "Julia") return ON_JULIA.has(loaded) ? loaded : undefined;
  const module = loaded.split(".", 1)[0]!;
  const name = pypiName(DISTRIBUTIONS.get(module)?.[0] ?? module);
  return part === "Python" && (PYPI.has(name) || name === "tables") ? name : undefined;
}

/** What conda-forge has of the programs that steps often call, by the command's name. */
export const PROGRAMS: ReadonlyMap<string, string> = new Map(Object.entries({
  ...Object.fromEntries(
    "make cmake octave pandoc quarto gnuplot jq parallel ffmpeg bc cloc unzip".split(" ").map((name) => [name, name]),
  ),
  "octave-cli": "octave",
  "dot": "graphviz",
  "gcc": "c-compiler",
  "g++": "cxx-compiler",
  "gfortran": "fortran-compiler",
  "java": "openjdk",
  "node": "nodejs",
}));
