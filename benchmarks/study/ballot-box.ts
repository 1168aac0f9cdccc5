import { type Deliberation, type Juror, openingQuestion } from "../../agents/check/jury/deliberate.ts";
import { canonicalJson, sha256Hex } from "../../core/system/hash.ts";
import type { JurorSettings } from "../../core/model/jury.ts";
import { sum } from "../../core/statistics/descriptive.ts";
import type { Ballot, Choice } from "../../core/model/verdict.ts";
import { nameOfItem, type StudyItem } from "./frozen.ts";

/** One model, asked in one way. */
export interface Condition {
  juror: Juror;
  settings: JurorSettings;
}

/** A ballot of a study, with what it cost. */
export interface Draw extends Ballot {
  probabilities?: Record<Choice, number>;
  prompt_tokens: number;
  reply_tokens: number;
  seconds: number;
  /** `prompt` is a key of the box's `prompts`. */
  calls: { prompt: string; reply: string }[];
}

/** One condition's ballots on one dossier, in the order of casting. */
export interface Series {
  key: string;
  model: string;
  settings: JurorSettings;
  package: string;
  criterion: string;
  draws: Draw[];
}

/** A stored format. */
export interface StoredBox {
  version: 1;
  series: Series[];
  /** Messages and schema by their hash, since many ballots share them. */
  prompts: Record<string, unknown>;
}

/** A study's ballots. Those of earlier studies are found again only for the very same weights and question. */
export class BallotBox {
  #earlier: Map<string, Draw[]>;
  #prompts: Record<string, unknown>;
  #series = new Map<Condition, Map<StudyItem, Series>>();

  constructor(earlier: readonly StoredBox[] = []) {
    const shortestFirst = earlier.flatMap(({ series }) => series).sort((a, b) => a.draws.length - b.draws.length);
    this.#earlier = new Map(shortestFirst.map(({ key, draws }) => [key, draws]));
    this.#prompts = Object.assign({}, ...earlier.map(({ prompts }) => prompts));
  }

  seriesOf(condition: Condition, item: StudyItem): Series {
    const byItem = this.#series.getOrInsertComputed(condition, () => new Map());
    return byItem.getOrInsertComputed(item, () => {
      const { juror, settings } = condition;
      const question = openingQuestion({ ...condition, dossier: item, seed: 0 });
      const key = sha256Hex(canonicalJson([juror.digest, settings, nameOfItem(item), question]));
      const draws = [...this.#earlier.get(key) ?? []];
      return { key, model: juror.name, settings, package: item.package, criterion: item.criterion.id, draws };
    });
  }

  add(series: Series, { ballot, calls }: Deliberation): void {
    series.draws.push({
      ...ballot,
      counted: true,
      probabilities: calls.at(-1)?.probabilities,
      prompt_tokens: sum(calls.map((call) => call.prompt_tokens)),
      reply_tokens: sum(calls.map((call) => call.reply_tokens)),
      seconds: sum(calls.map((call) => call.seconds)),
      calls: calls.map(({ messages, format, reply }) => ({ prompt: this.#keep({ messages, format }), reply })),
    });
  }

  get stored(): StoredBox {
    const series = [...this.#series.values()].flatMap((byItem) => [...byItem.values()]);
    const used = series.flatMap(({ draws }) => draws).flatMap(({ calls }) => calls).map(({ prompt }) => prompt);
    return { version: 1, series, prompts: Object.fromEntries(used.map((key) => [key, this.#prompts[key]])) };
  }

  #keep(prompt: unknown): string {
    const key = sha256Hex(canonicalJson(prompt));
    this.#prompts[key] = prompt;
    return key;
  }
}
