import type { DatabaseSync } from "node:sqlite";
import type { Criterion, Guideline } from "../model/criterion.ts";
import { canonicalJson, sha256Hex } from "../system/hash.ts";
import { transaction } from "./database.ts";

export interface SearchHit {
  criterion: Criterion;
  /** BM25: higher is better. */
  score: number;
  /** The words around the match. */
  snippet: string;
}

/** In the order of the columns of criteria_search: a word in the id or the question says most. */
const COLUMN_WEIGHTS = [8, 4, 1, 2, 1, 0.5];
const FILLER_WORDS = new Set(
  "a an and are be can do does for have how i in is it me must my need near not of on or should the to what which with"
    .split(" "),
);

const SELECT_CRITERIA = `
  SELECT position, json_patch(json_object(
    'id', criteria.id, 'topic', topics.topic, 'subtopic', subtopic, 'scope', scope, 'question', question,
    'additional_information', additional_information, 'input_needed', input_needed,
    'detection_strategy', detection_strategy, 'success_failure_conditions', json(success_failure_conditions),
    'sources', (
      SELECT json_group_array(guideline ORDER BY position) FROM criterion_sources WHERE criterion = criteria.position
    )
  ), json_object('at_deposit', iif(at_deposit, json('true'), NULL), 'pack', pack)) AS criterion
  FROM criteria JOIN topics ON topics.id = criteria.topic
`;

/** The criteria with their topics and guidelines, as tables with a full-text index. */
export class KnowledgeBase {
  #database: DatabaseSync;

  /** Writes the catalogue into the database, unless it already holds this very one. */
  constructor(database: DatabaseSync, criteria: readonly Criterion[], guidelines: Record<string, Guideline>) {
    this.#database = database;
    const edition = sha256Hex(canonicalJson([criteria, guidelines]));
    if (database.prepare("SELECT 1 FROM knowledge_edition WHERE digest = ?").get(edition)) return;
    transaction(database, () => this.#replace(edition, criteria, guidelines));
  }

  /** In the catalogue's order. */
  criteria(): Criterion[] {
    const rows = this.#database.prepare(`${SELECT_CRITERIA} ORDER BY position`).all();
    return rows.map((row) => JSON.parse(row.criterion as string));
  }

  /** The guidelines that ask for a criterion. */
  guidelinesOf(id: string): Guideline[] {
    return this.#database.prepare(`
      SELECT key, title, url FROM criteria
      JOIN criterion_sources AS source ON source.criterion = criteria.position JOIN guidelines ON key = guideline
      WHERE id = ? ORDER BY source.position
    `).all(id).map((row) => ({ ...row }) as unknown as Guideline);
  }

  /** Best first. Any text is a valid query: FTS5's operators and quotes count as plain words and punctuation. */
  search(query: string, limit: number): SearchHit[] {
    const terms = this.#termsOf(query);
    if (terms.length === 0) return [];
    return this.#database.prepare(`
      SELECT criterion, -bm25(criteria_search, ${COLUMN_WEIGHTS.join(", ")}) AS score,
        snippet(criteria_search, -1, '', '', '…', 16) AS snippet
      FROM criteria_search JOIN (${SELECT_CRITERIA}) ON position = criteria_search.rowid
      WHERE criteria_search MATCH ? ORDER BY score DESC, position LIMIT ?
    `).all(terms.join(" OR "), limit).map((row) => ({
      criterion: JSON.parse(row.criterion as string),
      score: row.score as number,
      snippet: row.snippet as string,
    }));
  }

  /** `set.seed` becomes the phrase "set seed" and its two words. A word found nowhere is taken as a word's start. */
  #termsOf(query: string): string[] {
    const phrases = query.toLowerCase().split(/\s+/).map((piece): string[] => piece.match(/[\p{L}\p{N}]+/gu) ?? []);
    const occurs = this.#database.prepare("SELECT 1 FROM criteria_search WHERE criteria_search MATCH ? LIMIT 1");
    const words = [...new Set(phrases.flat())];
    const telling = words.filter((word) => !FILLER_WORDS.has(word));
    return [
      ...phrases.filter((phrase) => phrase.length > 1).map((phrase) => `"${phrase.join(" ")}"`),
      ...(telling.length > 0 ? telling : words).map((word) => occurs.get(`"${word}"`) ? `"${word}"` : `"${word}"*`),
    ];
  }

  #replace(edition: string, criteria: readonly Criterion[], guidelines: Record<string, Guideline>): void {
    const database = this.#database;
    const tables = ["criteria_search", "criterion_sources", "criteria", "topics", "guidelines", "knowledge_edition"];
    for (const table of tables) database.exec(`DELETE FROM ${table}`);
    database.prepare("INSERT INTO knowledge_edition VALUES (?)").run(edition);
    const addGuideline = database.prepare("INSERT INTO guidelines VALUES (?, ?, ?)");
    for (const { key, title, url } of Object.values(guidelines)) addGuideline.run(key, title, url);

    const addTopic = database.prepare(
      "INSERT INTO topics (topic, subtopic) VALUES (?, ?) ON CONFLICT DO UPDATE SET topic = topic RETURNING id",
    );
    const addCriterion = database.prepare("INSERT INTO criteria VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    const addSource = database.prepare("INSERT INTO criterion_sources VALUES (?, ?, ?)");
    const index = database.prepare(`
      INSERT INTO criteria_search (rowid, id, question, topic, conditions, background, sources)
      VALUES (?, ?, ?, ?, ?, ?, ?)
    `);
    criteria.forEach((criterion, position) => {
      const { id, topic, subtopic, scope, question, sources, success_failure_conditions: conditions } = criterion;
      const background = [criterion.additional_information, criterion.input_needed, criterion.detection_strategy];
      const topicId = addTopic.get(topic, subtopic)!.id!;
      const optional = [criterion.at_deposit ? 1 : 0, criterion.pack ?? null];
      addCriterion.run(position, id, topicId, scope, question, ...background, JSON.stringify(conditions), ...optional);
      sources.forEach((key, rank) => addSource.run(position, rank, key));
      const titles = sources.map((key) => `${key} ${guidelines[key]?.title}`).join("; ");
      const rules = Object.values(conditions).join(" ");
      index.run(position, id, question, `${topic} / ${subtopic}`, rules, background.join(" "), titles);
    });
  }
}
