/** When the best-known software came out, which dates a package and picks the Python and R of its time. */
import { wordTable } from "../../../criteria/facts/words.ts";
import type { Software } from "./software.ts";

/** Each minor version, with the year and month of its release. */
const RELEASES = wordTable(`
  python: 3.6@1612 3.7@1806 3.8@1910 3.9@2010 3.10@2110 3.11@2210 3.12@2310 3.13@2410 3.14@2510
  r-base: 3.5@1804 3.6@1904 4.0@2004 4.1@2105 4.2@2204 4.3@2304 4.4@2404 4.5@2504
  numpy: 1.13@1706 1.14@1801 1.15@1807 1.16@1901 1.17@1907 1.18@1912 1.19@2006 1.20@2101 1.21@2106 1.22@2112 1.23@2206 1.24@2212 1.25@2306 1.26@2309 2.0@2406 2.1@2408 2.2@2412 2.3@2506
  pandas: 0.23@1805 0.24@1901 0.25@1907 1.0@2001 1.1@2007 1.2@2012 1.3@2107 1.4@2201 1.5@2209 2.0@2304 2.1@2308 2.2@2401 2.3@2506
  matplotlib: 2.1@1710 2.2@1803 3.0@1809 3.1@1905 3.2@2003 3.3@2007 3.4@2103 3.5@2111 3.6@2209 3.7@2302 3.8@2309 3.9@2405 3.10@2412
  scipy: 1.1@1805 1.2@1812 1.3@1905 1.4@1912 1.5@2006 1.6@2012 1.7@2106 1.8@2202 1.9@2207 1.10@2301 1.11@2306 1.12@2401 1.13@2404 1.14@2406 1.15@2501 1.16@2506
  scikit-learn: 0.20@1809 0.21@1905 0.22@1912 0.23@2005 0.24@2012 1.0@2109 1.1@2205 1.2@2212 1.3@2306 1.4@2401 1.5@2405 1.6@2412 1.7@2506
  torch: 1.0@1812 1.4@2001 1.5@2004 1.6@2007 1.7@2010 1.8@2103 1.9@2106 1.10@2110 1.11@2203 1.12@2206 1.13@2210 2.0@2303 2.1@2310 2.2@2401 2.3@2404 2.4@2407 2.5@2410 2.6@2501 2.7@2504`);

export interface Dating {
  day: string;
  /** Such as "its last commit". */
  basis: string;
}

function releasesOf(name: string): { version: string; day: string }[] {
  return (RELEASES.get(name) ?? []).map((release) => ({
    version: release.slice(0, -5),
    day: `20${release.slice(-4, -2)}-${release.slice(-2)}-28`,
  }));
}

function monthsAfter(day: string, months: number): string {
  const date = new Date(day);
  date.setUTCMonth(date.getUTCMonth() + months);
  return date.toISOString().slice(0, 10);
}

/** The newest version that libraries had caught up with by then. */
export function versionOn(name: "python" | "r-base", day: string): string {
  const releases = releasesOf(name);
  return (releases.findLast((release) => monthsAfter(release.day, name === "python" ? 9 : 3) <= day) ?? releases[0]!)
    .version;
}

/** Undefined if nothing dates the package, or if it is as good as today's. */
export function dateOf({ stamps, pythonLists, imports, versions }: Software, committed?: string): Dating | undefined {
  const pins = [
    ...pythonLists.slice(0, 1).flatMap(({ pip, conda, constraints }) => [...pip, ...conda, ...constraints]),
    ...imports,
  ];
  const used = [
    ...pins.map(({ name, spec }) => [name, /^(?:~=|==?)(\d+\.\d+)/.exec(spec ?? "")?.[1]]),
    ...Object.entries(stamps.versions).map(([name, version]) => [name, /^\d+\.\d+/.exec(version)?.[0]]),
    ["r-base", versions.R?.orLater ? undefined : versions.R?.version],
  ];
  const newest = used.flatMap(([name, version]) => releasesOf(name!).filter((release) => release.version === version))
    .map(({ day }) => day).sort().at(-1);
  const isOnlyPython = used.every(([name, version]) => name === "python" || !version || !RELEASES.has(name!));
  // Commits go on long after the results were made, if only to the README.
  const datings = [
    { day: stamps.day, basis: "its figures" },
    { day: /^\d{4}-\d\d-\d\d/.exec(committed ?? "")?.[0], basis: "its last commit" },
    { day: newest && !isOnlyPython ? monthsAfter(newest, 12) : undefined, basis: "the versions that it names" },
    { day: stamps.released, basis: "its citation file or licence" },
    // People stay with one Python for years.
    { day: newest && monthsAfter(newest, 30), basis: "the Python that it was run with" },
  ];
  const dating = datings.find(({ day }) => day !== undefined && day >= (newest ?? "")) as Dating | undefined;
  return dating && monthsAfter(dating.day, 1) < new Date().toISOString() ? dating : undefined;
}
