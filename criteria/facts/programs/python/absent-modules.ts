import { BRINGS } from "../../dependencies/brings.ts";
import { normalName } from "../../dependencies/declared.ts";
import { DISTRIBUTIONS } from "../../dependencies/knowledge.ts";
import { STANDARD_LIBRARY } from "../../dependencies/standard.ts";
import { cached } from "../../lookups.ts";
import { stemOf } from "../../paths.ts";
import type { Tree } from "../../tree.ts";
import { spacedWords, wordSet } from "../../../../core/package/names.ts";
import { Versions } from "./versions.ts";

/** Words with which authors name their own files, and which alone name no library that research code imports. */
const OWN_WORDS = wordSet(`
  util utils utility utilities helper helpers config configs configuration settings constants const params parameters
  hyperparams hparams args arguments opts options paths common misc main aux model models modeling modelling module
  modules net nets network networks layers loss losses metric metrics data dataloader dataloaders dataset loader loaders
  train trainer training test eval evaluation preprocess preprocessing postprocess processing functions funcs tools lib
  libs src core base my custom local shared analysis plot plots plotting visualize visualization logger experiment
  experiments scripts solver engine baselines arch archs backbone backbones credentials keys`);
/** The ones that mark a name as the authors' own whatever stands beside them: `tide_utils`, `my_tides`. */
const TELLING_WORDS = wordSet(`
  util utils utility utilities helper helpers config configs settings constants params hparams args opts main aux model
  models loss losses dataloader dataset loader functions funcs my custom preprocess preprocessing train eval evaluate
  run make get load build compute generate old new v2`);
/** Published libraries with such names. */
const LOOKALIKES = wordSet(`
  qwen_vl_utils qwen_omni_utils python_utils eth_utils sqlalchemy_utils pytorch_model_summary tensorflow_model_optimization
  segmentation_models_pytorch segmentation_models classification_models keras_preprocessing pydantic_settings lm_eval
  pytrec_eval mir_eval human_eval dict_config ml_utils requests_utils cuda_utils model_index baselines lightning_utilities
  tensorflow_models tf_models warmup_scheduler ntlm_utils ros_utils launch_utils ament_utils pdf_utils pytorch_utils
  efficientnet_models image_classifiers string_utils path_utils arch path cli_helpers lazy_loader typing_utils uuid_utils
  fastapi_utils sqlite_utils faster_coco_eval functions_framework torch_model_archiver pure_eval typed_settings`);
/** Libraries that research code often imports, beyond those whose dependencies are listed. */
const COMMON_LIBRARIES = wordSet(`
  evaluate datasets tokenizers apex clip timm einops wandb tensorboard tqdm yaml gym gymnasium jax flax optax click
  fire typer rich six toml tomli joblib numba cython pytest nose mock setuptools pip wheel tables patsy dgl ogb lmdb
  fvcore yacs easydict loguru colorama termcolor tabulate prettytable ipdb psutil openpyxl unidecode mpi4py graphviz
  tensorboardX tensorflow_hub torchsummary thop imutils progressbar setproctitle tenacity paramiko scapy django pyspark`);

const KNOWN = new Set([...BRINGS].flat(2));

export const versionsIn: (tree: Tree) => Versions = cached((tree: Tree) => new Versions(tree), new WeakMap());

type Ownership = "sure" | "likely" | undefined;

const verdictsIn = cached((_: Tree) => new Map<string, Ownership>(), new WeakMap());
const openingsIn = cached(
  (tree: Tree) => new Set(tree.withEnding("py").map(({ name }) => openingOf(stemOf(name)))),
  new WeakMap(),
);

/** Whether the docs tell the reader to fetch, copy or write the module, or a template of it is shipped. */
export function isLeftToReader(name: string, tree: Tree): boolean {
  return versionsIn(tree).saysToBring(name) ||
    tree.named(`*${name}*`).some((entry) =>
      /example|template|sample|default|\.(?:dist|in)$/i.test(entry.name) && entry.name.includes(".py")
    );
}

/** Whether a top-level name is Python's own, a known library's, or one that the package says to install. */
export function isLibrary(name: string, tree: Tree): boolean {
  return STANDARD_LIBRARY.Python.has(name) || DISTRIBUTIONS.has(name) || COMMON_LIBRARIES.has(name) ||
    LOOKALIKES.has(name) || KNOWN.has(normalName(name)) || versionsIn(tree).installs(name);
}

/**
 * Whether a module that is nowhere in the package is a file that the authors left out, and not a library. It is `sure`
 * where its compiled copy was left behind, or no library would be named so.
 */
export function absentOwnModule(name: string, tree: Tree): Ownership {
  return verdictsIn(tree).getOrInsertComputed(name, () => ownershipOf(name, tree));
}

function ownershipOf(name: string, tree: Tree): Ownership {
  const words = spacedWords(name).split(" ").filter((word) => !/^(?:v?\d+|)$/.test(word));
  const isLeftBehind = [`${name}.pyc`, `${name}.cpython-*.pyc`].some((each) => tree.named(each).length > 0);
  const isGeneric = words.length > 0 && words.every((word) => OWN_WORDS.has(word));
  if (isLibrary(name, tree)) return undefined;
  if (isLeftBehind || isGeneric) return "sure";
  // `fit_tides` beside `fit.py`, or `fit_tides_fast` beside `fit_tides_slow.py`.
  const hasKin = words.length > 1 && !isLibrary(words[0]!, tree) &&
    [words[0]!, openingOf(name)].some((opening) => openingsIn(tree).has(opening));
  const isNamedAsFile = [" ", "`", "/"].some((before) =>
    versionsIn(tree).mentions(`${before}${name.toLowerCase()}.py`)
  );
  return hasKin || isNamedAsFile || words.some((word) => TELLING_WORDS.has(word)) ? "likely" : undefined;
}

function openingOf(name: string): string {
  return spacedWords(name).split(" ", 2).join(" ");
}
