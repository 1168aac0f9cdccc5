import { MIB } from "../package/limits.ts";

/** Counts and bytes wherever they can serve, so that every machine reads the same part of a paper. */
export const PAPER_LIMITS = {
  /** A PDF or Word file is held in memory whole. */
  fileBytes: 256 * MIB,
  pages: 150,
  /** Of processor time for a PDF. The longest real papers take a third of it. */
  seconds: 60,
  /** Of prose, and of the text files that a paper is written in. About 300 pages. */
  characters: 1_500_000,
  /** Rows of tables and labels of figures that are kept of one page. */
  displaysPerPage: 150,
  includedFiles: 200,
  /** Mentions of addresses that are weighed. */
  links: 2000,
  /** Bounds the work of every pattern that is tried on a block. */
  blockLength: 6000,
} as const;
