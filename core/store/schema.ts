/** "RJry", in the file's header. It tells our stores from other programs' databases. */
export const APPLICATION_ID = 0x524a7279;

/** Step N takes a store from version N to N + 1. A released step never changes: append another. */
export const MIGRATIONS: readonly string[] = [
  `
  -- The columns before the manifest repeat it, so that listings need not parse it.
  CREATE TABLE bundles (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    label TEXT NOT NULL,
    summary TEXT NOT NULL,
    created_at TEXT NOT NULL,
    manifest TEXT NOT NULL
  );
  CREATE INDEX bundles_by_label ON bundles (kind, label, created_at);

  CREATE TABLE blobs (
    id INTEGER PRIMARY KEY,
    sha256 TEXT NOT NULL UNIQUE,
    content BLOB NOT NULL
  );

  -- Which bundles need a blob: it is deleted with the last of them.
  CREATE TABLE bundle_blobs (
    bundle INTEGER NOT NULL REFERENCES bundles ON DELETE CASCADE,
    sha256 TEXT NOT NULL,
    PRIMARY KEY (bundle, sha256)
  ) WITHOUT ROWID;

  CREATE TABLE jury_memory (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (kind, key)
  );

  -- Likewise for remembered ballots, whose reasons may repeat a package's text.
  CREATE TABLE bundle_ballots (
    bundle INTEGER NOT NULL REFERENCES bundles ON DELETE CASCADE,
    key TEXT NOT NULL,
    PRIMARY KEY (bundle, key)
  ) WITHOUT ROWID;

  -- A benchmark run's headline figures, repeated from its bundle so that SQL can follow them from run to run.
  CREATE TABLE metrics (
    bundle INTEGER NOT NULL REFERENCES bundles ON DELETE CASCADE,
    result TEXT NOT NULL,
    name TEXT NOT NULL,
    unit TEXT NOT NULL,
    value REAL,
    low REAL,
    high REAL,
    PRIMARY KEY (bundle, result, name)
  ) WITHOUT ROWID;

  -- What unfinished benchmark runs have done so far.
  CREATE TABLE bench_steps (key TEXT PRIMARY KEY, value TEXT NOT NULL);

  CREATE TABLE knowledge_edition (digest TEXT NOT NULL);

  CREATE TABLE guidelines (key TEXT PRIMARY KEY, title TEXT NOT NULL, url TEXT NOT NULL);

  CREATE TABLE topics (
    id INTEGER PRIMARY KEY,
    topic TEXT NOT NULL,
    subtopic TEXT NOT NULL,
    UNIQUE (topic, subtopic)
  );

  CREATE TABLE criteria (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    topic INTEGER NOT NULL REFERENCES topics,
    scope TEXT NOT NULL,
    question TEXT NOT NULL,
    additional_information TEXT NOT NULL,
    input_needed TEXT NOT NULL,
    detection_strategy TEXT NOT NULL,
    success_failure_conditions TEXT NOT NULL,
    at_deposit INTEGER NOT NULL
  );

  CREATE TABLE criterion_sources (
    criterion INTEGER NOT NULL REFERENCES criteria,
    position INTEGER NOT NULL,
    guideline TEXT NOT NULL REFERENCES guidelines,
    PRIMARY KEY (criterion, position)
  ) WITHOUT ROWID;

  CREATE VIRTUAL TABLE criteria_search USING fts5 (
    id, question, topic, conditions, background, sources,
    tokenize = 'porter unicode61'
  );
  INSERT INTO criteria_search (criteria_search, rank) VALUES ('secure-delete', 1);
  `,
  `
  ALTER TABLE criteria ADD COLUMN pack TEXT;

  -- A cache of embeddings, by a digest of the model and the text.
  CREATE TABLE vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL);
  `,
  `
  -- The web app's work. It quotes its check, and so goes with it.
  CREATE TABLE jobs (id TEXT PRIMARY KEY, run TEXT REFERENCES bundles (digest) ON DELETE CASCADE, job TEXT NOT NULL);
  CREATE TABLE job_events (id INTEGER PRIMARY KEY, job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE, event TEXT NOT NULL);
  CREATE INDEX job_events_by_job ON job_events (job);

  `,
  `
  -- Which reviews each check has. It outlives a review's row, so that the loss of even the last one is noticed.
  CREATE TABLE reviews (run TEXT NOT NULL, review TEXT NOT NULL, PRIMARY KEY (run, review)) WITHOUT ROWID;
  INSERT INTO reviews SELECT manifest ->> 'label', digest FROM bundles
  WHERE json_valid(manifest) AND manifest ->> 'kind' = 'review' AND manifest ->> 'label' IS NOT NULL;

  -- A row is reused only if this matches. A ballot of a stored run gets it only if that run's record holds its words.
  ALTER TABLE jury_memory ADD COLUMN sha256 TEXT;
  UPDATE jury_memory SET sha256 = sha256(kind || char(10) || key || char(10) || value)
  WHERE key NOT IN (SELECT key FROM bundle_ballots) OR key IN (
    SELECT key FROM bundle_ballots JOIN jury_memory AS memory USING (key) JOIN bundle_blobs USING (bundle)
    JOIN blobs ON blobs.sha256 = bundle_blobs.sha256
    WHERE instr(blobs.content, CAST(substr(memory.value, 2, length(memory.value) - 2) AS BLOB))
  );
  `,
];
