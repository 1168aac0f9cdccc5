/** The architectures that Ollama runs, but cannot convert from safetensors, and how GGUF names their parts. */
import { GGUFValueType } from "@huggingface/gguf";

export type Config = Record<string, number> & { architectures?: string[]; rope_scaling?: unknown };

/** As in `tokenizer.json`. */
export interface Tokenizer {
  model: {
    vocab: Record<string, number> | [token: string, score: number][];
    merges?: (string | string[])[];
    unk_id?: number;
  };
  normalizer?: { precompiled_charsmap?: string; normalizers?: Tokenizer["normalizer"][] };
  added_tokens: { id: number; content: string; special: boolean }[];
}

export interface Architecture {
  name: string;
  /** GGUF's name for each tensor, without its layer. An empty one is left out. */
  tensors: Record<string, string>;
  /** Whether queries and keys have a rotary embedding. */
  isRotary: boolean;
  /** What it has beyond the sizes that all share. `pooling` is sentence-transformers' setting, if there is one. */
  metadata(config: Config, tokenizer: Tokenizer, pooling: Record<string, boolean>): Record<string, object>;
}

const { INT8, UINT32, INT32, FLOAT32, STRING, BOOL, ARRAY } = GGUFValueType;
const [NORMAL, CONTROL, USER_DEFINED, UNUSED] = [1, 3, 4, 5];
const [MEAN_POOLING, FIRST_TOKEN_POOLING] = [1, 2];
/** RoBERTa counts positions from here, and GGUF from 0. */
export const FIRST_POSITION = 2;

export function typed(type: GGUFValueType, value: unknown, subType?: GGUFValueType): object {
  return { type, value, subType };
}

function vocabulary(config: Config, ids: [string, number][], { added_tokens }: Tokenizer): Record<string, object> {
  const tokens = Array.from({ length: config.vocab_size! }, (_, id) => `[PAD${id}]`);
  const kinds = tokens.map(() => UNUSED);
  for (const [token, id] of ids) [tokens[id], kinds[id]] = [token, NORMAL];
  for (const { id, content, special } of added_tokens) {
    [tokens[id], kinds[id]] = [content, special ? CONTROL : USER_DEFINED];
  }
  return {
    "tokenizer.ggml.tokens": typed(ARRAY, tokens, STRING),
    "tokenizer.ggml.token_type": typed(ARRAY, kinds, INT32),
  };
}

/** Llama but for a few details. `scales` gives the setting in `config.json` behind each GGUF key. */
function llamaLike(name: string, splitter: string, scales: Record<string, string> = {}): Architecture {
  const numbers = { "rope.freq_base": "rope_theta", "attention.layer_norm_rms_epsilon": "rms_norm_eps", ...scales };
  return {
    name,
    isRotary: true,
    tensors: {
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
    },
    metadata: (config, tokenizer) => ({
      [`${name}.attention.head_count_kv`]: typed(UINT32, config.num_key_value_heads),
      ...Object.fromEntries(Object.entries(numbers).map(([key, of]) => [`${name}.${key}`, typed(FLOAT32, config[of])])),
      "tokenizer.ggml.model": typed(STRING, "gpt2"),
      "tokenizer.ggml.pre": typed(STRING, splitter),
      ...vocabulary(config, Object.entries(tokenizer.model.vocab), tokenizer),
      "tokenizer.ggml.merges": typed(ARRAY, tokenizer.model.merges!.map((merge) => [merge].flat().join(" ")), STRING),
      "tokenizer.ggml.eos_token_id": typed(UINT32, [config.eos_token_id].flat()[0]),
      "tokenizer.ggml.add_bos_token": typed(BOOL, false),
    }),
  };
}

/** BERT with SentencePiece's tokens, as most multilingual models of embeddings are. */
const XLM_ROBERTA: Architecture = {
  name: "bert",
  isRotary: false,
  tensors: {
    "embeddings.word_embeddings": "token_embd",
    "embeddings.position_embeddings": "position_embd",
    "embeddings.token_type_embeddings": "token_types",
    "embeddings.LayerNorm": "token_embd_norm",
    "attention.self.query": "attn_q",
    "attention.self.key": "attn_k",
    "attention.self.value": "attn_v",
    "attention.output.dense": "attn_output",
    "attention.output.LayerNorm": "attn_output_norm",
    "intermediate.dense": "ffn_up",
    "output.dense": "ffn_down",
    "output.LayerNorm": "layer_output_norm",
    "pooler.dense": "",
    "embeddings.position_ids": "",
  },
  metadata(config, tokenizer, pooling): Record<string, object> {
    const pieces = tokenizer.model.vocab as [string, number][];
    const characters = (tokenizer.normalizer?.normalizers?.[0] ?? tokenizer.normalizer)?.precompiled_charsmap ?? "";
    return {
      "bert.context_length": typed(UINT32, config.max_position_embeddings! - FIRST_POSITION),
      "bert.attention.layer_norm_epsilon": typed(FLOAT32, config.layer_norm_eps),
      "bert.attention.causal": typed(BOOL, false),
      "bert.pooling_type": typed(UINT32, pooling.pooling_mode_cls_token ? FIRST_TOKEN_POOLING : MEAN_POOLING),
      "tokenizer.ggml.model": typed(STRING, "t5"),
      ...vocabulary(config, pieces.map(([token], id) => [token, id]), tokenizer),
      "tokenizer.ggml.scores": typed(ARRAY, pieces.map(([, score]) => score), FLOAT32),
      // Signed, since the library cannot write an array of unsigned bytes.
      "tokenizer.ggml.precompiled_charsmap": typed(ARRAY, [...Int8Array.from(Uint8Array.fromBase64(characters))], INT8),
      "tokenizer.ggml.token_type_count": typed(UINT32, config.type_vocab_size),
      "tokenizer.ggml.bos_token_id": typed(UINT32, config.bos_token_id),
      "tokenizer.ggml.eos_token_id": typed(UINT32, config.eos_token_id),
      "tokenizer.ggml.padding_token_id": typed(UINT32, config.pad_token_id),
      "tokenizer.ggml.unknown_token_id": typed(UINT32, tokenizer.model.unk_id),
      ...Object.fromEntries(
        ["add_bos_token", "add_eos_token", "add_space_prefix", "remove_extra_whitespaces"]
          .map((key) => [`tokenizer.ggml.${key}`, typed(BOOL, true)]),
      ),
    };
  },
};

/** By the name in `config.json`. */
export const ARCHITECTURES: ReadonlyMap<string | undefined, Architecture> = new Map([
  [
    "GraniteForCausalLM",
    llamaLike("granite", "refact", {
      "attention.scale": "attention_multiplier",
      "embedding_scale": "embedding_multiplier",
      "residual_scale": "residual_multiplier",
      "logit_scale": "logits_scaling",
    }),
  ],
  ["SmolLM3ForCausalLM", llamaLike("smollm3", "smaug-bpe")],
  ["XLMRobertaModel", XLM_ROBERTA],
]);
