/**
 * Writes an 8-bit GGUF file for architectures that Ollama runs, but cannot convert from safetensors. The same weights
 * give the same bytes with any version of Ollama, so what was measured of a model holds for every import of it.
 */
import { closeSync, openSync, readFileSync, readSync, writeFileSync } from "node:fs";
import { type GGUFTypedMetadata, GGUFValueType, serializeGgufMetadata } from "@huggingface/gguf";
import { InputError } from "../../system/errors.ts";
import type { Transfer } from "../models.ts";

type Config = Record<string, number> & { architectures?: string[]; rope_scaling?: unknown };

/** Both are Llama but for a few details. `scales` gives the setting in `config.json` behind each GGUF key. */
const ARCHITECTURES: Record<string, { name: string; splitter: string; scales: Record<string, string> }> = {
  GraniteForCausalLM: {
    name: "granite",
    splitter: "refact",
    scales: {
      "attention.scale": "attention_multiplier",
      "embedding_scale": "embedding_multiplier",
      "residual_scale": "residual_multiplier",
      "logit_scale": "logits_scaling",
    },
  },
  SmolLM3ForCausalLM: { name: "smollm3", splitter: "smaug-bpe", scales: {} },
};

const TENSORS: Record<string, string> = {
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  "lm_head": "output",
  "input_layernorm": "attn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "post_attention_layernorm": "ffn_norm",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

/** Q8_0 stores 32 weights as a 16-bit scale and a byte each. */
const [BLOCK, BLOCK_BYTES, ALIGNMENT] = [32, 34, 32];
const [F32, Q8_0, MOSTLY_Q8_0] = [0, 8, 7];
const [NORMAL, CONTROL, USER_DEFINED, UNUSED] = [1, 3, 4, 5];

interface Tensor {
  name: string;
  shape: number[];
  path: string;
  start: number;
  end: number;
}

export function isConvertedHere(configPath: string): boolean {
  const config = readJson<Config>(configPath);
  return Object.hasOwn(ARCHITECTURES, String(config.architectures?.[0])) && !config.rope_scaling;
}

/** `files` are a model's, by name. */
export function convert(files: Map<string, string>, output: string, onProgress: (step: Transfer) => void): void {
  const config = readJson<Config>(files.get("config.json")!);
  const tensors = [...files].filter(([name]) => name.endsWith(".safetensors")).flatMap(([, path]) => tensorsIn(path))
    .sort((a, b) => a.name < b.name ? -1 : 1);
  const heads: Record<string, number> = { q: config.num_attention_heads!, k: config.num_key_value_heads! };
  const file = openSync(output, "w");
  const writePadded = (...parts: Uint8Array[]): void => {
    const length = parts.reduce((sum, part) => sum + part.length, 0);
    for (const part of [...parts, new Uint8Array(aligned(length) - length)]) writeFileSync(file, part);
  };
  try {
    writePadded(serializeGgufMetadata(metadataOf(config, files, tensors.length), { alignment: 1 }), listing(tensors));
    for (const [done, { name, shape, path, start, end }] of tensors.entries()) {
      onProgress({ label: "Converting", done, total: tensors.length });
      const halves = new Uint16Array(readPart(path, start, end - start).buffer);
      // A bfloat16 is the upper half of a 32-bit float.
      if (shape.length === 1) writePadded(new Uint8Array(Uint32Array.from(halves, (half) => half << 16).buffer));
      else writePadded(quantized(halves, shape[1]!, heads[/attn_([qk])\./.exec(name)?.[1] ?? ""]));
    }
  } finally {
    closeSync(file);
  }
}

function metadataOf(config: Config, files: Map<string, string>, tensors: number): GGUFTypedMetadata {
  const { name, splitter, scales } = ARCHITECTURES[config.architectures![0]!]!;
  const tokenizer = files.get("tokenizer.json");
  if (!tokenizer) throw new InputError("The model has no tokenizer.json. Import a GGUF build of it.");
  const { model, added_tokens: added } = readJson<{
    model: { vocab: Record<string, number>; merges: (string | string[])[] };
    added_tokens: { id: number; content: string; special: boolean }[];
  }>(tokenizer);
  const tokens = Array.from({ length: config.vocab_size! }, (_, id) => `[PAD${id}]`);
  const kinds = tokens.map(() => UNUSED);
  for (const [token, id] of Object.entries(model.vocab)) [tokens[id], kinds[id]] = [token, NORMAL];
  for (const { id, content, special } of added) [tokens[id], kinds[id]] = [content, special ? CONTROL : USER_DEFINED];

  const { UINT32, INT32, UINT64, FLOAT32, STRING, BOOL, ARRAY } = GGUFValueType;
  const of = (type: GGUFValueType, value: unknown, subType?: GGUFValueType): object => ({ type, value, subType });
  const settings = (type: GGUFValueType, keys: Record<string, string>): object =>
    Object.fromEntries(Object.entries(keys).map(([key, setting]) => [`${name}.${key}`, of(type, config[setting])]));
  return {
    "version": of(UINT32, 3),
    "tensor_count": of(UINT64, BigInt(tensors)),
    "general.architecture": of(STRING, name),
    "general.file_type": of(UINT32, MOSTLY_Q8_0),
    ...settings(UINT32, {
      "vocab_size": "vocab_size",
      "block_count": "num_hidden_layers",
      "context_length": "max_position_embeddings",
      "embedding_length": "hidden_size",
      "feed_forward_length": "intermediate_size",
      "attention.head_count": "num_attention_heads",
      "attention.head_count_kv": "num_key_value_heads",
    }),
    ...settings(FLOAT32, {
      "rope.freq_base": "rope_theta",
      "attention.layer_norm_rms_epsilon": "rms_norm_eps",
      ...scales,
    }),
    "tokenizer.ggml.model": of(STRING, "gpt2"),
    "tokenizer.ggml.pre": of(STRING, splitter),
    "tokenizer.ggml.tokens": of(ARRAY, tokens, STRING),
    "tokenizer.ggml.token_type": of(ARRAY, kinds, INT32),
    "tokenizer.ggml.merges": of(ARRAY, model.merges.map((merge) => [merge].flat().join(" ")), STRING),
    "tokenizer.ggml.eos_token_id": of(UINT32, [config.eos_token_id].flat()[0]),
    "tokenizer.ggml.add_bos_token": of(BOOL, false),
  } as unknown as GGUFTypedMetadata;
}

function tensorsIn(path: string): Tensor[] {
  const length = new DataView(readPart(path, 0, 8).buffer).getUint32(0, true);
  const { __metadata__: _, ...listed } = JSON.parse(new TextDecoder().decode(readPart(path, 8, length)));
  return Object.entries(listed as Record<string, { dtype: string; shape: number[]; data_offsets: number[] }>).map(
    ([given, { dtype, shape, data_offsets: [start, end] }]) => {
      const [, layer, part = ""] = /^(?:model\.layers\.(\d+)\.)?(.*)\.weight$/.exec(given) ?? [];
      if (!Object.hasOwn(TENSORS, part) || dtype !== "BF16" || (shape[1] ?? 0) % BLOCK !== 0) {
        throw new InputError(`The tensor ${given} (${dtype}) cannot be converted. Import a GGUF build of the model.`);
      }
      const name = `${layer === undefined ? "" : `blk.${layer}.`}${TENSORS[part]}.weight`;
      return { name, shape, path, start: 8 + length + start!, end: 8 + length + end! };
    },
  );
}

/** Each tensor's name, dimensions, type and offset. */
function listing(tensors: Tensor[]): Uint8Array {
  const long = (value: number): Uint8Array => new Uint8Array(BigUint64Array.of(BigInt(value)).buffer);
  const word = (value: number): Uint8Array => long(value).subarray(0, 4);
  let offset = 0;
  return Uint8Array.from(tensors.flatMap(({ name, shape }) => {
    const [weights, isVector] = [shape.reduce((a, b) => a * b), shape.length === 1];
    const fields = [word(shape.length), ...shape.toReversed().map(long), word(isVector ? F32 : Q8_0), long(offset)];
    offset += aligned(isVector ? 4 * weights : weights / BLOCK * BLOCK_BYTES);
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
