/** What a judge needs to see for each criterion. Any other gets the views that fit what it rests on. */
import type { Criterion, Material } from "../../core/model/criterion.ts";

export type View = "files" | "tables" | "steps" | "flow" | "scripts" | "code" | "manifests" | "imports";

export interface Focus {
  views: readonly View[];
  /** Phrases, as `phrases` takes them, that mark the passages and the lines of code to show first. */
  cues: string;
}

const DATA = "data*, download*, source*, collect*, obtain*, access, available, provid*, restrict*, request*, doi";
const RUN = "run*, execut*, usage, reproduc*, replicat*, step*, order, knit, main, master, make";
const RESULTS = "fig*, table*, result*, output*, rq*, claim*, expect*, reproduc*";
const SOFTWARE = "install*, requir*, depend*, version*, package*, librar*, environment, session*, tested";

const FOCUSES: Record<string, [views: string, cues: string]> = {
  "data-dictionary": ["files tables", "column*, variable*, field*, codebook, dictionary, schema, format, contain*"],
  "data-provenance": ["files tables flow", `${DATA}, survey*, simulat*, generat*, synthetic`],
  "data-preprocessing": ["files flow scripts", "clean*, process*, preprocess*, prepar*, filter*, merg*, deriv*, raw"],
  "data-available": ["files flow steps", DATA],
  "raw-data": ["files tables flow", `${DATA}, raw, log, logs, result*, measure*, response*`],
  "open-formats": ["files tables", "format*, data*, export*"],
  "no-personal-data": ["files tables", "anonym*, consent*, participant*, identif*, privacy, public*"],
  "readme-overview": ["files", "repository, package, contain*, structure, folder*, director*, files"],
  "run-instructions": ["files steps scripts", RUN],
  "one-command-driver": ["files steps scripts flow", RUN],
  "smoke-test": ["files steps", "test*, demo*, example*, quick*, small, minimal, toy, minute*, second*"],
  "results-mapping": ["files flow code", RESULTS],
  "expected-outputs": ["files flow", RESULTS],
  "no-broken-references": ["files steps flow", "download*, not included, omit*, generat*, creat*, place, missing"],
  "source-code": ["files scripts", "code, source, implement*, tool, script*, analys*, binary, available"],
  "code-documentation": ["scripts", "script*, code, structure, files"],
  "dependency-list": ["manifests imports", SOFTWARE],
  "pinned-versions": ["manifests imports", SOFTWARE],
  container: ["files manifests", "docker*, container*, image, vm, virtual machine, singularity, apptainer, binder"],
  "portable-paths": ["steps code", "path*, director*, setwd, chdir, cd, root, home, users"],
  "release-version": ["manifests", "version, release*, tag, commit, changelog, date"],
  licence: ["files", "licen*, copyright, terms"],
  "random-seeds": [
    "steps code",
    "seed*, random*, rng, shuffle*, sample, rnorm, runif, rand, randn, bootstrap*, dropout, mcmc, permut*",
  ],
  "hyperparameter-values": [
    "steps scripts code",
    "hyperparam*, param*, config*, default, epoch*, lr, learning rate, batch size, iter*, n estimators, simulat*",
  ],
  "trained-models": ["files code", "checkpoint*, weights, pretrained, pre trained, train, fit, state dict, save"],
  "participant-materials": ["files tables", "survey*, question*, participant*, annotat*, instrument*, stimul*"],
};

const BY_MATERIAL: Partial<Record<Material, View>> = { data: "tables", code: "code", settings: "manifests" };

export function focusOf({ id, rests_on = [] }: Criterion): Focus {
  const [views, cues] = FOCUSES[id] ?? [];
  return {
    views: views?.split(" ") as View[] ?? ["files", ...rests_on.flatMap((material) => BY_MATERIAL[material] ?? [])],
    cues: cues ??
      id.split("-").map((word) => word.length > 3 ? `${word.slice(0, 6)}*` : word).join().replace(",and", ""),
  };
}
