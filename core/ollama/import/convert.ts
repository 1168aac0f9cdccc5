/**
 * Writes an 8-bit GGUF file for architectures that Ollama runs, but cannot convert from safetensors. The same weights
 * give the same bytes with any version of Ollama, so what was measured of a model holds for every import of it.
 */
import { closeSync, openSync, readFileSync, readSync, writeFileSync } from "node:fs";
import { type GGUFTypedMetadata, GGUFValueType, serializeGgufMetadata } from "@huggingface/gguf";
import { InputError } from "../../system/errors.ts";
import type { Transfer } from "../models.ts";
import { type Architecture, ARCHITECTURES, type Config, FIRST_POSITION, typed } from "./architectures.ts";
import { POOLING } from "./weights.ts";

/** Q8_0 stores 32 weights as a 16-bit scale and a byte each. */
const [BLOCK, BLOCK_BYTES, ALIGNMENT] = [32, 34, 32];
const [F32, Q8_0, MOSTLY_Q8_0] = [0, 8, 7];

interface Tensor {
  name: string;
  shape: number[];
  /** Vectors, and the tables that are added to tokens, stay 32-bit floats. */
  isQuantized: boolean;
  path: string;
  start: number;
  end: number;
}

export function isConvertedHere(configPath: string): boolean {
  const config = readJson<Config>(configPath);
  return ARCHITECTURES.has(config.architectures?.[0]) && !config.rope_scaling;
}

/** `files` are a model's, by name. */
export function convert(files: Map<string, string>, output: string, onProgress: (step: Transfer) => void): void {
  const config = readJson<Config>(files.get("config.json")!);
  const architecture = ARCHITECTURES.get(config.architectures![0])!;
  const tensors = [...files].filter(([name]) => name.endsWith(".safetensors")).flatMap(([, path]) =>
    tensorsIn(path, architecture)
  )
    .sort((a, b) => a.name < b.name ? -1 : 1);
  const heads: Record<string, number> = architecture.isRotary
    ? { q: config.num_attention_heads!, k: config.num_key_value_heads! }
    : {};
  const metadata = metadataOf(architecture, config, files, tensors.length);
  const file = openSync(output, "w");
  const writePadded = (...parts: Uint8Array[]): void => {
    const length = parts.reduce((sum, part) => sum + part.length, 0);
    for (const part of [...parts, new Uint8Array(aligned(length) - length)]) writeFileSync(file, part);
  };
  try {
    writePadded(serializeGgufMetadata(metadata, { alignment: 1 }), listing(tensors));
    for (const [done, { name, shape, isQuantized, path, start, end }] of tensors.entries()) {
      onProgress({ label: "Converting", done, total: tensors.length });
      const halves = new Uint16Array(readPart(path, start, end - start).buffer);
      // A bfloat16 is the upper half of a 32-bit float.
      if (!isQuantized) writePadded(new Uint8Array(Uint32Array.from(halves, (half) => half << 16).buffer));
      else writePadded(quantized(halves, shape[1]!, heads[/attn_([qk])\./.exec(name)?.[1] ?? ""]));
    }
  } finally {
    closeSync(file);
  }
}

function metadataOf(
  { name, metadata }: Architecture,
  config: Config,
  files: Map<string, string>,
  tensors: number,
): GGUFTypedMetadata {
  const [tokenizer, pooling] = [files.get("tokenizer.json"), files.get(POOLING)];
  if (!tokenizer) throw new InputError("The model has no tokenizer.json. Import a GGUF build of it.");
  const { UINT32, UINT64, STRING } = GGUFValueType;
  const sizes = {
    "vocab_size": "vocab_size",
    "block_count": "num_hidden_layers",
    "context_length": "max_position_embeddings",
    "embedding_length": "hidden_size",
    "feed_forward_length": "intermediate_size",
    "attention.head_count": "num_attention_heads",
  };
  return {
    "version": typed(UINT32, 3),
    "tensor_count": typed(UINT64, BigInt(tensors)),
    "general.architecture": typed(STRING, name),
    "general.file_type": typed(UINT32, MOSTLY_Q8_0),
    ...Object.fromEntries(Object.entries(sizes).map(([key, of]) => [`${name}.${key}`, typed(UINT32, config[of])])),
    ...metadata(config, readJson(tokenizer), pooling ? readJson(pooling) : {}),
  } as unknown as GGUFTypedMetadata;
}

function tensorsIn(path: string, { tensors: names }: Architecture): Tensor[] {
  const length = new DataView(readPart(path, 0, 8).buffer).getUint32(0, true);
  const { __metadata__: _, ...listed } = JSON.parse(new TextDecoder().decode(readPart(path, 8, length)));
  return Object.entries(listed as Record<string, { dtype: string; shape: number[]; data_offsets: number[] }>).flatMap(
    ([given, { dtype, shape, data_offsets: [start, end] }]) => {
      const [, layer, part = "", kind] = /^(?:\w+\.layers?\.(\d+)\.)?(.*?)(\.weight|\.bias)?$/.exec(given) ?? [];
      if (names[part] === "") return [];
      if (!Object.hasOwn(names, part) || dtype !== "BF16" || (shape[1] ?? 0) % BLOCK !== 0) {
        throw new InputError(`The tensor ${given} (${dtype}) cannot be converted. Import a GGUF build of the model.`);
      }
      const unusedRows = names[part] === "position_embd" ? FIRST_POSITION : 0;
      return {
        name: `${layer === undefined ? "" : `blk.${layer}.`}${names[part]}${kind}`,
        shape: shape.with(0, shape[0]! - unusedRows),
        isQuantized: shape.length > 1 && !unusedRows && names[part] !== "token_types",
        path,
        start: 8 + length + start! + unusedRows * (end! - start!) / shape[0]!,
        end: 8 + length + end!,
      };
    },
  );
}

/** Each tensor's name, dimensions, type and offset. */
function listing(tensors: Tensor[]): Uint8Array {
  const long = (value: number): Uint8Array => new Uint8Array(BigUint64Array.of(BigInt(value)).buffer);
  const word = (value: number): Uint8Array => long(value).subarray(0, 4);
  let offset = 0;
  return Uint8Array.from(tensors.flatMap(({ name, shape, isQuantized }) => {
    const weights = shape.reduce((a, b) => a * b);
    const fields = [word(shape.length), ...shape.toReversed().map(long), word(isQuantized ? Q8_0 : F32), long(offset)];
    offset += aligned(isQuantized ? weights / BLOCK * BLOCK_BYTES : 4 * weights);
    return [long(name.length), new TextEncoder().encode(name), ...fields].flatMap((bytes) => [...bytes]);
  }));
}

/** Given `heads`, each head's two halves of rows are interleaved, as GGUF pairs them for the rotary embedding. */
function quantized(halves: Uint16Array, columns: number, heads?: number): Uint8Array {
  const rows = halves.length / columns;
  const perHead = rows / (heads ?? rows);
  const bytes = new Int8Array(halves.length / BLOCK * BLOCK_BYTES);
  const view = new DataView(bytes.buffer);
  const bits = new Uint32Array(columns);
  const values = new Float32Array(bits.buffer);
  for (let row = 0, at = 0; row < rows; row++) {
    const within = row % perHead;
    const from = columns * (row - within + (within >> 1) + (within & 1) * (perHead >> 1));
    for (let column = 0; column < columns; column++) bits[column] = halves[from + column]! << 16;
    for (let first = 0; first < columns; first += BLOCK) {
      let largest = 0;
      for (let i = first; i < first + BLOCK; i++) largest = Math.max(largest, bits[i]! & 0x7fffffff);
      view.setUint32(at, largest);
      const scale = view.getFloat32(at) / 127;
      view.setFloat16(at, scale, true);
      at += 2;
      const inverse = scale === 0 ? 0 : 1 / scale;
      // Truncating a positive number rounds several times faster than Math.round.
      for (let i = first; i < first + BLOCK; i++) bytes[at++] = ((values[i]! * inverse + 128.5) | 0) - 128;
    }
  }
  return new Uint8Array(bytes.buffer);
}

function aligned(length: number): number {
  return Math.ceil(length / ALIGNMENT) * ALIGNMENT;
}

function readPart(path: string, position: number, length: number): Uint8Array<ArrayBuffer> {
  const file = openSync(path, "r");
  try {
    const bytes = new Uint8Array(length);
    if (readSync(file, bytes, 0, length, position) === length) return bytes;
    throw new InputError(`${path} is cut short. Download the model again.`);
  } finally {
    closeSync(file);
  }
}

function readJson<T>(path: string): T {
  return JSON.parse(readFileSync(path, "utf8"));
}
