/** A check in the light of a real run of the same files. The check's own bundle never changes. */
import type { ReproductionReport } from "./reproduction.ts";

/** `reproduction` in `check --format json`. */
export type Rerun = Pick<
  ReproductionReport,
  "run_id" | "started_at" | "seconds" | "outcome" | "as_documented" | "summary"
>;
