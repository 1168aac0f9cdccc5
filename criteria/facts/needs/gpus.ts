import { placeInCode } from "../code/code.ts";
import type { Source } from "../code/source.ts";
import { type Hit, surroundings } from "../docs/docs.ts";
import { GPU_MODEL, hardwareIn } from "../docs/hardware.ts";
import type { Facts } from "../facts.ts";
import type { Place } from "../tree.ts";
import { anyOf, uniqueBy } from "../words.ts";
import { after, before, countOf, FIRST_HITS, isDenied, type Sign } from "./sign.ts";

const GPU = anyOf(GPU_MODEL, /(?<![\w/=-])(?:GPUs?|graphics cards?)(?![\w/=]|\.\w)/);
const NO_MODEL = /^(?:gpu|graphics|geforce|quadro)/i;
/** P100 is a brain wave too, and K20 a sample. */
const OF_GPUS = /gpu|tpu|nvidia|cuda|tesla|titan|[rg]tx|graphics|\bcards?\b|hardware|\d ?GB/i;
const COUNT =
  /(?<![\w.-])(\d{1,3}|two|three|four|six|eight|sixteen)\+? ?[x×*]? ?(?:\d\d ?GB )?(?:(?:nvidia|geforce|tesla|quadro|rtx|amd)[ -]){0,3}$/i;
const NEEDED =
  /\b(?:requir\w+|needs?|needed|must|at least|ran|run|trained|training|tested|conducted|performed|used?|using|equipped|recommend\w*|hardware|prerequisites?)\b/i;
const OPTIONAL =
  /\b(?:optional\w*|if (?:you|available|a|an|your|there|using)\b|recommend\w*|faster|speed\w* up|or (?:on )?(?:a |the )?cpus?|cpus? (?:or|and)|can (?:also )?(?:be )?(?:use|run))/i;
const CUDA_LIBRARY =
  /^(?:cupy|cudf|cuml|pycuda|tensorrt|triton|vllm|flash_attn|bitsandbytes|deepspeed|apex\.amp|numba\.cuda|CUDA$|cuda_runtime)\b/;
const NAMES_CUDA = /^f?["']cuda/;
const MAX_MOVES = 50;
const FALLS_BACK = /is_available$|device_count$/;

/** The GPUs that the docs name, or else that they ask for one, or else that the code cannot do without. */
export function gpusNeeded(facts: Facts): Sign[] {
  const mentions = hardwareIn(facts.docs, GPU, FIRST_HITS);
  const affirmed = mentions.filter((hit) => !isDenied(hit));
  const models = affirmed.filter((hit) => !NO_MODEL.test(hit.match[0]) && OF_GPUS.test(surroundings(hit)))
    .map(named).sort((a, b) => b.count - a.count);
  const asked = affirmed.filter((hit) =>
    /^g/i.test(hit.match[0]) && hit.passage.kind !== "heading" && NEEDED.test(surroundings(hit))
  );
  const [firm] = asked.filter(({ sentence }) => !OPTIONAL.test(sentence)).map(named).sort((a, b) => b.count - a.count);
  // "8 GPUs for training" asks for more than the card that is named elsewhere.
  const kinds = firm && firm.count > (models[0]?.count ?? 0) ? [firm, ...models] : models;
  if (kinds.length > 0) return uniqueBy(kinds, ({ model }) => model).slice(0, 2);
  if (affirmed.length < mentions.length) return [];
  const place = cudaIn(facts.workflow.sources);
  if (place) return [{ text: "GPU (from the code)", place }];
  return asked.slice(0, 1).map((hit) => ({ text: "GPU (optional)", place: hit }));
}

function named(hit: Hit): Sign & { count: number; model: string } {
  const [ahead, behind] = [before(hit), after(hit)];
  const count = countOf(COUNT.exec(ahead)?.[1] ?? /^(?: gpus?)? ?[x×*] ?(\d{1,2})\b(?! ?GB)/i.exec(behind)?.[1] ?? "1");
  const suffix = /^ ?(?:ti|super|ada)\b/i.exec(behind)?.[0] ?? "";
  const model = NO_MODEL.test(hit.match[0])
    ? ""
    : (hit.match[0].replace(/^(?:nvidia|tesla) |(?<=00)s$/gi, "") + suffix).toUpperCase().replace(
      /^([RG]TX)(?! )/,
      "$1 ",
    )
      .replace(/ ?TI$/, " Ti");
  const memory = /^(?: gpus?)?[ (-]{1,2}(?:with |sxm\d?-|pcie-)?(\d\d?) ?GB?\b(?! (?:of )?ram)/i.exec(behind)?.[1];
  const noun = model.startsWith("TPU") ? "" : count > 1 ? "GPUs" : "GPU";
  const words = [count > 1 ? String(count) : "", model, noun, memory ? `(${memory} GB)` : ""];
  return { text: words.filter((word) => word !== "").join(" "), place: hit, count, model };
}

export function cudaIn(sources: readonly Source[]): Place | undefined {
  const python = sources.filter(({ language }) => language === "Python");
  for (const source of sources) {
    if (source.entry.ending === "cu") return { entry: source.entry };
    const library = source.imports.find(({ module, optional }) => !optional && CUDA_LIBRARY.test(module));
    if (library) return placeInCode(source, library);
  }
  // A move at the top level is made whatever else the script tests for.
  for (const source of python) {
    const move = source.calls.find(({ method, line }) =>
      method === "cuda" && /^\w+ = [\w.()]+\.cuda\(\)\s*$/.test(source.lines[line - 1] ?? "")
    );
    if (move) return placeInCode(source, move);
  }
  const fallsBack = ({ calls }: Source): boolean => calls.some(({ method }) => FALLS_BACK.test(method));
  const mayFallBack = python.some(fallsBack);
  for (const source of python.filter((source) => !fallsBack(source))) {
    const moves = [
      ...source.calls.filter(({ method, text }) =>
        method === "cuda"
          ? !mayFallBack
          : ((method === "to" || method === "device") && NAMES_CUDA.test(text)) || /\bdevice ?= ?f?["']cuda/.test(text)
      ),
      ...source.assignments.filter(({ name, text }) => !mayFallBack && /device$/i.test(name) && NAMES_CUDA.test(text)),
    ];
    const move = moves.slice(0, MAX_MOVES).find(({ line }) => !isConditional(source.lines, line));
    if (move) return placeInCode(source, move);
  }
  return undefined;
}

/** A line of Python has a condition, or stands under one, other than the test for being the main script. */
function isConditional(lines: readonly string[], line: number): boolean {
  let depth = Infinity;
  for (let at = line - 1; at >= 0 && depth > 0; at--) {
    const indent = lines[at]?.search(/\S/) ?? -1;
    if (indent < 0 || indent >= depth) continue;
    if (/\b(?:if|elif|else|try|except)\b/.test(lines[at]!) && !lines[at]!.includes("__main__")) return true;
    depth = indent;
  }
  return false;
}
