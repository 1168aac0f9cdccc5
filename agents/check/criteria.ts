/** Looking criteria up, for the `criteria` command. */
import type { Criterion, Scope } from "../../core/model/criterion.ts";
import { InputError } from "../../core/system/errors.ts";
import { noChoices } from "../../core/model/plan.ts";
import type { KnowledgeBase } from "../../core/store/knowledge.ts";
import { IN_MEMORY, StoreUnavailable } from "../../core/store/location.ts";
import { openStore, type Store } from "../../core/store/store.ts";
import { ALL_CRITERIA } from "../../criteria/catalogue.ts";
import { GUIDELINES } from "../../criteria/guidelines.ts";
import { packIn } from "./planner/names.ts";
import { termsOf } from "./planner/terms.ts";

export interface CriteriaFilter {
  scope?: Scope;
  /** Text in the topic or the subtopic. */
  topic?: string;
  /** Only what this profile, or the venue's file at this absolute path, requires. */
  profile?: string;
  /** A pack in place of the core criteria, or `all`. */
  pack?: string;
}

export async function listCriteria(filter: CriteriaFilter): Promise<Criterion[]> {
  const terms = await termsOf({ ...noChoices(), profile: filter.profile });
  const required = filter.profile === undefined ? undefined : terms.venue.profile.required;
  const pack = filter.pack === undefined || filter.pack === "all" ? undefined : packIn(terms.criteria, filter.pack);
  const all = terms.criteria.filter((criterion) =>
    criterion.pack === pack || (!pack && (filter.pack === "all" || required))
  );
  const wanted = filter.topic?.toLowerCase() ?? "";
  const inTopic = all.filter(({ topic, subtopic }) => `${topic} / ${subtopic}`.toLowerCase().includes(wanted));
  if (inTopic.length === 0) {
    const topics = [...new Set(all.map(({ topic }) => topic))].join("; ");
    throw new InputError(`No topic contains "${filter.topic}". The topics are: ${topics}.`);
  }
  return inTopic.filter(({ id, scope }) => scope === (filter.scope ?? scope) && (required?.includes(id) ?? true));
}

/** `storePath` may throw, as where there is no home folder. */
export function consult<T>(storePath: () => string, ask: (knowledge: KnowledgeBase) => T): T {
  using store = storeOrMemory(storePath);
  return ask(store.knowledge(ALL_CRITERIA, GUIDELINES));
}

/** The criteria ship with the program, so reading them must not depend on a writable disk. */
function storeOrMemory(storePath: () => string): Store {
  try {
    return openStore(storePath());
  } catch (error) {
    if (error instanceof StoreUnavailable) return openStore(IN_MEMORY);
    throw error;
  }
}
