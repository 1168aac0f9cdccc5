import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const WIDTH = 64;
const FEED_FORWARD = 128;
const SPECIAL_TOKENS = ["<|begin|>", "<|end|>"];

/** In a form that Ollama does not recognise, so only a translated template can render it. */
export const TINY_TEMPLATE = "{% for message in messages %}<|begin|>{{ message.role | upper }}: {{ message.content }}" +
  "<|end|>{% endfor %}{% if add_generation_prompt %}<|begin|>ASSISTANT: {% endif %}";

/**
 * Writes a one-layer Llama with random weights and a token for each byte. It runs, and knows nothing.
 * With `halves` the weights are bfloat16, and large enough for the order of tokens to matter.
 */
export function writeTinyModel(
  folder: string,
  { context = 8192, architecture = "LlamaForCausalLM", halves = false } = {},
): void {
  const tokens = [...byteTokens(), "Ġt", ...SPECIAL_TOKENS];
  const files = {
    "config.json": {
      architectures: [architecture],
      vocab_size: tokens.length,
      hidden_size: WIDTH,
      intermediate_size: FEED_FORWARD,
      num_hidden_layers: 1,
      num_attention_heads: 2,
      num_key_value_heads: 2,
      max_position_embeddings: context,
      rms_norm_eps: 1e-5,
      rope_theta: 10000,
      // With these, a Granite is a Llama.
      attention_multiplier: (WIDTH / 2) ** -0.5,
      embedding_multiplier: 1,
      residual_multiplier: 1,
      logits_scaling: 1,
      eos_token_id: tokens.length - 1,
    },
    "tokenizer.json": {
      added_tokens: SPECIAL_TOKENS.map((content) => ({ id: tokens.indexOf(content), content, special: true })),
      model: { type: "BPE", vocab: Object.fromEntries(tokens.map((token, id) => [token, id])), merges: ["Ġ t"] },
    },
    "tokenizer_config.json": {
      bos_token: "<|begin|>",
      eos_token: "<|end|>",
      chat_template: TINY_TEMPLATE,
      ...halves && { add_bos_token: false },
    },
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, value] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(value));
  writeFileSync(join(folder, "model.safetensors"), safetensors(tokens, halves));
}

/** Byte-level BPE spells each unprintable byte as a letter from U+0100 up. */
function byteTokens(): string[] {
  let standIn = 256;
  return Array.from({ length: 256 }, (_, byte) => {
    const printable = (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
    return String.fromCharCode(printable ? byte : standIn++);
  });
}

function safetensors(tokens: string[], halves: boolean): Uint8Array {
  const layer = "model.layers.0";
  const shapes: Record<string, number[]> = {
    "model.embed_tokens": [tokens.length, WIDTH],
    "model.norm": [WIDTH],
    "lm_head": [tokens.length, WIDTH],
    [`${layer}.input_layernorm`]: [WIDTH],
    [`${layer}.post_attention_layernorm`]: [WIDTH],
    ...Object.fromEntries(["q", "k", "v", "o"].map((part) => [`${layer}.self_attn.${part}_proj`, [WIDTH, WIDTH]])),
    [`${layer}.mlp.gate_proj`]: [FEED_FORWARD, WIDTH],
    [`${layer}.mlp.up_proj`]: [FEED_FORWARD, WIDTH],
    [`${layer}.mlp.down_proj`]: [WIDTH, FEED_FORWARD],
  };
  let state = 1;
  const random = (): number => ((state = state * 48271 % 2147483647) / 2147483647 - 0.5) / (halves ? 2 : 25);
  const bytes = halves ? 2 : 4;
  const header: Record<string, unknown> = {};
  const values: number[] = [];
  for (const [name, shape] of Object.entries(shapes)) {
    const start = values.length;
    const count = shape.reduce((product, side) => product * side);
    for (let index = 0; index < count; index++) values.push(shape.length === 1 ? 1 : random());
    // A constant first feature, which the output layer turns into a taste for closing quotes, keeps replies short.
    if (name === "model.embed_tokens") tokens.forEach((_, id) => values[start + id * WIDTH] = 1);
    if (name === "lm_head") values[start + tokens.indexOf('"') * WIDTH] = 0.2;
    // The server gives no odds where the likeliest token is half a character.
    if (name === "lm_head" && halves) values.fill(0, start, start + 33 * WIDTH).fill(0, start + 127 * WIDTH);
    header[`${name}.weight`] = {
      dtype: halves ? "BF16" : "F32",
      shape,
      data_offsets: [start * bytes, values.length * bytes],
    };
  }
  const json = new TextEncoder().encode(JSON.stringify(header));
  const file = new Uint8Array(8 + json.length + values.length * bytes);
  new DataView(file.buffer).setBigUint64(0, BigInt(json.length), true);
  file.set(json, 8);
  const bits = new Uint32Array(new Float32Array(values).buffer);
  file.set(new Uint8Array((halves ? Uint16Array.from(bits, (word) => word >>> 16) : bits).buffer), 8 + json.length);
  return file;
}

if (import.meta.main) writeTinyModel(Deno.args[0]!);
