/** The tables of results and of data. Files that are alike share a row. */
import type { ReportedDataset, ReportedResult } from "../core/model/inventory.ts";
import type { CheckReport } from "../core/model/report.ts";
import type { OutputStatus } from "../core/model/outputs.ts";
import type { InputStatus } from "../core/model/step.ts";
import { listOf } from "../core/system/words.ts";
import { listed, type Part, type Phrase, type Table, withoutEmptyColumns } from "./phrases.ts";
import { placeOf, plural } from "./wording.ts";

/** Of files without a number, and of data in one state. */
const MAX_ROWS = 8;
const MAX_NAMED = 3;

const REPRODUCED: Record<OutputStatus, string> = {
  "identical": "Yes",
  "equivalent": "Yes",
  "within-noise": "Yes, within noise",
  "differs": "No: it differs",
  "not-regenerated": "No: it was not made",
  "new": "Made, with no copy to compare",
  "needs-a-look": "Made; compare by eye",
};

/** What a reviewer must see to comes first. */
const ACCESS: Record<InputStatus, string> = {
  missing: "Not in the package",
  restricted: "Restricted",
  linked: "To be downloaded",
  unknown: "Not found; may be made or fetched",
  shipped: "In the package",
  produced: "Made by the code",
};

export function resultTable({ results, reproduction }: CheckReport): Table {
  const { numbered = [], loose = [] } = Object.groupBy(results, ({ numbered }) => numbered ? "numbered" : "loose");
  const groups = [
    // Results of which only the script is known say the same.
    ...Map.groupBy(numbered, (result) => {
      const { label, script, step, files, caption, reproduced } = result;
      return script && !files[0] && !caption ? `${label.split(" ")[0]} ${step} ${reproduced} ${script}` : result;
    }).values(),
    ...[...Map.groupBy(loose, ({ reproduced }) => reproduced && REPRODUCED[reproduced]).values()].flatMap((alike) =>
      grouped(alike, ({ file }) => file!, ({ script }) => script)
    ),
  ];
  const rows = groups.map((group): Phrase[] => {
    const [{ label, numbered, caption, reproduced }] = group as [ReportedResult];
    const scripts = distinct(group.map(({ script }) => script));
    const steps = distinct(group.map(({ step }) => step)).sort((a, b) => a - b);
    const copies = group.filter(({ shipped }) => shipped).length;
    const files = group.flatMap(({ files }) => files);
    const stepWords = steps.length > MAX_NAMED
      ? `${steps.length} steps`
      : `step${steps[1] ? "s" : ""} ${steps.join(", ")}`;
    return [
      numbered
        ? [
          group[1]
            ? listOf(group.map(({ label }) => label), Infinity).replace(/(?<=, |and )(?:Table|Figure) /g, "").replace(
              /^(Table|Figure) /,
              "$1s ",
            )
            : label,
          caption ? `: ${caption}` : "",
        ]
        : ["No number given"],
      scripts[0]
        ? [...filesNamed(scripts, "script"), steps[0] ? ` (${stepWords})` : ""]
        : [steps[0] ? `See ${stepWords}` : { strong: loose[0] ? "Not stated" : "None found" }],
      filesNamed(files, "file"),
      files[0] ? [copies === group.length ? "Yes" : copies > 0 ? "Some" : "No"] : [],
      reproduced ? [REPRODUCED[reproduced]] : reproduction ? ["Not compared"] : [],
    ];
  });
  return withoutEmptyColumns({
    head: ["Result", "Script", "Output", "Authors' copy included", "Reproduced"],
    rows,
    note: numbered.some(({ script, step, caption }) => caption !== undefined && !script && !step)
      ? "A diagram or a table that was written by hand needs no code."
      : undefined,
  });
}

export function datasetTable({ datasets, verdicts }: CheckReport): Table {
  const mayBeCovered = verdicts.some(({ criterion, outcome }) => criterion === "data-available" && outcome === "pass");
  const isAddress = ({ name, read_at, status }: ReportedDataset): boolean =>
    status === "linked" && (!read_at || name.includes("://"));
  const names = new Set(datasets.map(({ name }) => name));
  const rows = Object.entries(ACCESS).flatMap(([status, access]) => {
    // The files of a folder that is listed add nothing to it.
    const alike = datasets.filter((dataset) =>
      dataset.status === status && !(dataset.name.endsWith("/*") && names.has(dataset.name.slice(0, -2)))
    );
    const { named = [], files = [] } = Object.groupBy(alike, (dataset) => isAddress(dataset) ? "named" : "files");
    const groups = status === "produced" ? files[0] ? [files] : [] : grouped(files, ({ name }) => name);
    // Addresses without a name share a row for each site.
    const isLong = named.length > 2 * MAX_ROWS;
    const links = Map.groupBy(
      named,
      (link) =>
        isLong || (link.name === link.source && typeof downloadName(link.name) === "string")
          ? link.source?.split("/")[2]
          : link,
    ).values();
    return [...groups, ...links].map((group): Phrase[] => {
      const first = group[0]!;
      const sources = distinct(group.map(({ source }) => source));
      const described = group.find(({ described_at }) => described_at)?.described_at;
      const count = group.reduce((sum, { files = 1 }) => sum + files, 0);
      const scripts = distinct(group.map(({ read_at }) => read_at?.path));
      return [
        !isAddress(first)
          ? filesNamed(group.map(({ name }) => name), "file", count)
          : group[1]
          ? [plural(count, "download")]
          : first.name === first.source
          ? [downloadName(first.name)]
          : [first.name],
        [status === "missing" && !mayBeCovered ? { strong: access } : access],
        listed([
          ...sources.slice(0, MAX_NAMED).map((code) => [{ code }]),
          ...sources.length > MAX_NAMED
            ? [[plural(sources.length - MAX_NAMED, "other address", "other addresses")]]
            : [],
          ...described && status !== "produced"
            ? [["see ", { code: placeOf({ path: described.path, start_line: described.line ?? undefined }) }]]
            : [],
        ], ", "),
        filesNamed(scripts, "script", scripts.length, 1),
      ];
    });
  });
  return withoutEmptyColumns({
    head: ["Data", "Access", "Source", "Read by"],
    rows,
    note: mayBeCovered && datasets.some(({ status }) => status === "missing")
      ? "The sources that the docs give may cover the files that are not in the package."
      : undefined,
  });
}

/** The file that an address leads to, or else its site. */
function downloadName(address: string): Part {
  const [, , host = address, ...path] = address.replace(/[?#].*/, "").split("/");
  return /\.[a-z]\w{1,6}$/i.test(path.at(-1) ?? "")
    ? { code: path.at(-1)! }
    : host.endsWith("doi.org")
    ? "Archived data"
    : `Data at ${host}`;
}

/** The finest grouping that fits: each alone, by `keyOf`, and then by ever higher folders. */
function grouped<Item>(items: Item[], pathOf: (item: Item) => string, keyOf?: (item: Item) => unknown): Item[][] {
  const byFolder = [Infinity, 4, 3, 2, 1].map((depth) => (item: Item): string =>
    pathOf(item).split("/").slice(0, -1).slice(0, depth).join("/")
  );
  let groups = items.map((item) => [item]);
  for (const key of keyOf ? [keyOf, ...byFolder] : byFolder) {
    if (groups.length > MAX_ROWS) groups = [...Map.groupBy(items, key).values()];
  }
  return groups.length > 2 * MAX_ROWS
    ? [...groups.slice(0, 2 * MAX_ROWS - 1), groups.slice(2 * MAX_ROWS - 1).flat()]
    : groups;
}

/** A few by name, and more as "12 files in `plots/`". */
function filesNamed(whole: readonly string[], noun: string, count = whole.length, max = MAX_NAMED): Phrase {
  const paths = whole.map((path) => path.replace(/^\*\/?(?=[^.])/, "").replaceAll("*", "…"));
  const steps = paths.map((path) => path.split("/").slice(0, -1));
  const parting = steps[0]?.findIndex((step, at) => steps.some((other) => other[at] !== step)) ?? 0;
  const folder = steps[0]?.slice(0, parting < 0 ? undefined : parting).join("/") ?? "";
  if (count > max) {
    return [plural(count, noun), ...folder ? [" in ", { code: `${folder}/` }] : [", such as ", { code: paths[0]! }]];
  }
  if (count < 2 || !folder) return listed(paths.map((code) => [{ code }]), ", ");
  return [...listed(paths.map((path) => [{ code: path.slice(folder.length + 1) }])), " in ", { code: `${folder}/` }];
}

function distinct<Value>(values: (Value | null | undefined)[]): Value[] {
  return [...new Set(values)].filter((value) => value !== null && value !== undefined);
}
