import type { CheckRun } from "../core/model/report.ts";

/** The fields of a report that hold paths from the source. */
const PATH_FIELDS = new Set("path folder reads writes script file files name unread held_paper".split(" "));

/** For people: a check whose paths start at the package's root, as those in its own docs do. */
export function withShortPaths<Run extends CheckRun>(run: Run): Run {
  const { wrappers, package: pkg } = run.report;
  if (wrappers.length === 0) return run;
  const { report, findings } = withoutWrappers({ report: run.report, findings: run.findings }, wrappers);
  const { paper, profile } = run.report;
  return { ...run, findings, report: { ...report, package: pkg, paper, profile, wrappers: [] } };
}

export function withoutWrappers<T>(whole: T, wrappers: readonly string[]): T {
  const short = (path: string): string => {
    const wrapper = wrappers.find((wrapper) => `${path}/`.startsWith(wrapper));
    return wrapper ? path.slice(wrapper.length) || "." : path;
  };
  const walk = (value: unknown, field = ""): unknown => {
    if (typeof value === "string") return PATH_FIELDS.has(field) ? short(value) : value;
    if (Array.isArray(value)) return value.map((item) => walk(item, field));
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, walk(item, key)]));
  };
  return walk(whole) as T;
}
