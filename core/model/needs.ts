import type { Evidence } from "./finding.ts";

export interface Need {
  /** A few masked words for a table's cell: "2 NVIDIA A100 GPUs", "about 9 hours", "Stata", "on application". */
  text: string;
  /** Where the package says or shows it. */
  evidence: Evidence;
}

/** What a reviewer must have to run a package, as far as it tells. Each list has the most demanding first. */
export interface Needs {
  hardware: Need[];
  run_time: Need[];
  paid_software: Need[];
  restricted_data: Need[];
}

export function noNeeds(): Needs {
  return { hardware: [], run_time: [], paid_software: [], restricted_data: [] };
}
