export const KIB = 1024;
export const MIB = 1024 * KIB;
export const GIB = 1024 * MIB;

/** Text files up to this size are read whole. */
export const WHOLE_TEXT_BYTES = MIB;
/** Docs and code are read whole up to this size, not counting embedded images. */
export const LONG_TEXT_BYTES = 4 * MIB;
/** How much of a larger text file is read. */
export const SAMPLE_BYTES = 256 * KIB;
export const HEAD_BYTES = 64 * KIB;
/** Notebooks, documents and workbooks must be read whole, and so only up to this size. */
export const WHOLE_DOCUMENT_BYTES = 64 * MIB;

/** Bounds on opening a package. They are counts and bytes wherever those can serve, so that machines agree. */
export interface Limits {
  /** Files in the source, and again in all the archives inside it. */
  files: number;
  /** Archives within archives, the source itself not counted. */
  archiveDepth: number;
  /** What the archives inside a package may unpack to, together. */
  innerBytes: number;
  /** What a source archive may unpack to, unless `sourceRatio` allows more. */
  sourceBytes: number;
  /** What a source archive may unpack to, as a multiple of its own size. */
  sourceRatio: number;
  /** An archive inside another is held in memory while it is read. */
  heldBytes: number;
  /** What is kept in memory of archives' members. */
  keptBytes: number;
  /** PDF, Word, OpenDocument and RTF files that are turned into text. */
  documents: number;
  pdfPages: number;
  workbooks: number;
  /** Of processor time for one PDF or Word file. The longest real ones take a third of it. */
  documentSeconds: number;
}

/** By the names that `--limit` takes. */
export const ADJUSTABLE_LIMITS = {
  "files": "files",
  "size": "sourceBytes",
  "ratio": "sourceRatio",
  "inner-size": "innerBytes",
  "nesting": "archiveDepth",
  "documents": "documents",
  "pdf-pages": "pdfPages",
  "workbooks": "workbooks",
  "document-seconds": "documentSeconds",
  "memory": "heapBytes",
  "seconds": "seconds",
} as const;

/** `heapBytes` caps the reader's heap, and `seconds` its time. Past either, there is no report at all. */
export type ReadingLimits = Partial<Record<typeof ADJUSTABLE_LIMITS[keyof typeof ADJUSTABLE_LIMITS], number>>;

export const DEFAULT_LIMITS: Limits = {
  files: 500_000,
  archiveDepth: 4,
  innerBytes: 2 * GIB,
  sourceBytes: 8 * GIB,
  sourceRatio: 200,
  heldBytes: 128 * MIB,
  keptBytes: 190 * MIB,
  documents: 24,
  pdfPages: 120,
  workbooks: 40,
  documentSeconds: 10,
};
