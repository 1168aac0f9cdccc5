import { type ArtifactCriterion, type Conclusion, type Defect, fail, notApplicable, pass } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { unreadAmong } from "../facts/gaps.ts";
import { stemOf } from "../facts/paths.ts";
import { VENDOR_PROJECT_ENDINGS } from "../facts/roles.ts";
import type { Entry } from "../facts/tree.ts";
import { spacedWords } from "../../core/package/names.ts";
import { counted, listOf } from "../facts/words.ts";

export const openFormats: ArtifactCriterion = {
  id: "open-formats",
  topic: "Data and Artifact Availability",
  subtopic: "Archiving & Accessibility",
  scope: "artifact",
  question: "Can the shipped data be read with free software?",
  additional_information: "Data locked in a vendor's format are lost to readers without that product.",
  input_needed: "The formats of the shipped data files.",
  detection_strategy: "Look for data whose only copy is a vendor project, a locked archive or a PDF.",
  success_failure_conditions: {
    applies: "Not applicable when no data are shipped.",
    pass: "Each dataset has a copy in a format with free readers: CSV, JSON, text, SQL, Parquet, HDF5, XLSX, RDS, " +
      "NumPy, Stata, SPSS, MAT, common media. Ordinary archives are fine.",
    fail: "The only copy is an NVivo, MAXQDA or similar vendor project, an undocumented custom binary, a " +
      "password-protected archive, or a table inside a PDF or screenshot.",
  },
  sources: ["dcas", "ssde", "fair4rs"],
  rests_on: ["files"],
  exhaustive: true,
  detect,
  advise: () => "Export each dataset to CSV or another open format, and ship that copy beside the original.",
};

function detect({ tree, data }: Facts): Conclusion {
  const open = data.files.filter(({ ending }) => !VENDOR_PROJECT_ENDINGS.has(ending));
  const openStems = new Set(open.map(({ name }) => stemOf(name).toLowerCase()));
  const locked = tree.entries.filter(({ file }) => file.unreadable === "encrypted");
  const vendor = data.files.filter(({ ending, name }) =>
    VENDOR_PROJECT_ENDINGS.has(ending) && !openStems.has(stemOf(name).toLowerCase())
  );
  // A PDF counts only where its name says that it holds the data.
  const printed = tree.withEnding("pdf").filter(({ name, role }) =>
    role === "doc" && /\b(?:raw data|data ?set|responses|answers|measurements|data table)\b/.test(spacedWords(name)) &&
    !/descri|doc|read|form|guide/i.test(name) && !openStems.has(stemOf(name).toLowerCase())
  );
  const closed = [...locked, ...vendor, ...printed];
  if (closed[0]) {
    const names = listOf(closed.map(({ path }) => path), 3);
    const toExport = "Export it to CSV (or REFI-QDA, for a coding project), and ship the export beside it.";
    const each = (entries: Entry[], kind: string, certain: boolean, message: string, fix: string): Defect[] =>
      entries.map((entry) => ({ kind, subject: "", place: { entry }, message, fix, certain }));
    const problems = [
      ...each(
        locked,
        "encrypted-file",
        true,
        "needs a password",
        "Ship it without one, or leave it out and say how to apply for it.",
      ),
      ...vendor.map((entry): Defect => ({
        kind: "vendor-format",
        subject: "",
        place: { entry },
        message: "opens only in its vendor's software, and has no open copy",
        fix: toExport,
        certain: open.length === 0,
        absent: entry.path.replace(/\.\w+$/, ".csv"),
      })),
      ...each(printed, "data-as-pdf", false, "seems to hold data that exist only as a PDF", toExport),
    ];
    return fail({
      doubts: [
        locked.length === 0 && vendor.length > 0 && open.length > 0 && "a file of another name may be the open copy",
        locked.length + vendor.length === 0 && "only the PDF's name says that it holds data",
      ],
      problems,
      headline: problems[0]!.message,
      reason: `No copy of ${names} is in a format that free software reads as data.`,
      suggestion: locked.length > 0
        ? `Ship ${names} without a password, or leave it out and say how to apply for it.`
        : `Export ${names} to CSV (or REFI-QDA, for a coding project), and ship the export beside it.`,
      places: closed.map((entry) => ({ entry })),
    });
  }
  if (open.length === 0) {
    return notApplicable("The package ships no data.", {
      doubts: [
        tree.entries.some(({ traits, role }) => (traits.data || traits.results) && role !== "code" && role !== "doc") &&
        "a folder of data or results holds files of an unknown kind",
      ],
    });
  }
  const byEnding = [...Map.groupBy(open, ({ ending }) => ending).values()].sort((a, b) => b.length - a.length);
  return pass({
    doubts: [
      data.tables.length === 0 && "the formats are known only by the files' names",
      open.every(({ ending }) => /^(?:txt|json|)$/.test(ending)) &&
      "these files may be settings or inputs, and no data",
    ],
    unread: unreadAmong(tree, open.filter(({ file }) => file.unreadable)),
    headline: "is in an open format",
    reason: `The ${counted(open.length, "data file")} can be read with free software (${
      listOf(byEnding.map(([first]) => first!.ending || "plain"))
    }).`,
    places: byEnding.slice(0, 3).map(([entry]) => ({ entry: entry! })),
  });
}
