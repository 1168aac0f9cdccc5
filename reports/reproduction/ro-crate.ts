/** The metadata file of an RO-Crate 1.1, by the Process Run Crate profile 0.5. Its files are those that the steps wrote. */
import type { ReproductionReport } from "../../core/model/reproduction.ts";
import { jsonText } from "../escape.ts";
import { factsOf } from "./wording.ts";

const PROFILE = "https://w3id.org/ro/wfrun/process/0.5";

const link = (id: string): { "@id": string } => ({ "@id": id });
const fileId = (path: string): string => path.toWellFormed().split("/").map(encodeURIComponent).join("/");

export function roCrateMetadata(report: ReproductionReport): string {
  const { package: { name, digest }, environment, outputs, repairs } = report;
  const ended = new Date(Date.parse(report.started_at) + 1000 * report.seconds).toISOString().replace("Z", "+00:00");
  const ran = report.steps.flatMap((step, at) => step.log ? [{ ...step, number: at + 1 }] : []);
  const made = outputs.filter(({ status }) => status !== "not-regenerated");
  const paths = new Set(made.map(({ path, regenerated_as }) => regenerated_as ?? path));
  const files = made.map(({ path, regenerated_as = path, status, message }) => ({
    "@id": fileId(regenerated_as),
    "@type": "File",
    name: regenerated_as,
    description: `Compared with the shipped results: ${status}. ${message ?? ""}`.trim(),
  }));
  const actions = ran.map(({ command, folder, status, diagnosis, wrote, number }) => {
    const result = wrote.filter((path) => paths.has(path)).map((path) => link(fileId(path)));
    return {
      "@id": `#${report.run_id}-step-${number}`,
      "@type": result.length > 0 ? "CreateAction" : "ActivateAction",
      name: `Step ${number}`,
      description: folder === "." ? command : `${command} (in ${folder}/)`,
      instrument: link("#package"),
      ...result.length > 0 && { result },
      actionStatus: `http://schema.org/${status === "ok" ? "Completed" : "Failed"}ActionStatus`,
      ...status !== "ok" && diagnosis && { error: diagnosis.message },
    };
  });
  const whole = {
    "@id": `#${report.run_id}`,
    "@type": files.length > 0 ? "CreateAction" : "ActivateAction",
    name: `Reproduction of ${name}`,
    description: [
      ...factsOf(report).map((fact) => fact.join(": ")),
      ...repairs.map(({ message }) => `Repair: ${message}`),
    ].join("\n"),
    instrument: link("#reprojury"),
    object: link("#package"),
    ...files.length > 0 && { result: files.map((file) => link(file["@id"])) },
    startTime: report.started_at.replace("Z", "+00:00"),
    endTime: ended,
  };
  const software = Object.entries(environment.packages).map(([name, version]) => ({
    "@id": `#software-${fileId(name)}`,
    "@type": "SoftwareApplication",
    name,
    version,
  }));
  return jsonText({
    "@context": "https://w3id.org/ro/crate/1.1/context",
    "@graph": [
      {
        "@id": "ro-crate-metadata.json",
        "@type": "CreativeWork",
        conformsTo: link("https://w3id.org/ro/crate/1.1"),
        about: link("./"),
      },
      { "@id": "#reprojury", "@type": "SoftwareApplication", name: "reprojury", version: report.version },
      {
        "@id": "./",
        "@type": "Dataset",
        conformsTo: link(PROFILE),
        name: `Reproduction of ${name}`,
        description: `Outcome: ${report.outcome}. As documented: ${report.as_documented}. ${report.summary}`,
        identifier: report.digest,
        datePublished: ended,
        license: "Not stated. The outputs come from the package, whose terms apply.",
        hasPart: files.map((file) => link(file["@id"])),
        mentions: [whole, ...actions].map((action) => link(action["@id"])),
      },
      { "@id": PROFILE, "@type": "CreativeWork", name: "Process Run Crate", version: "0.5" },
      {
        "@id": "#package",
        "@type": ["SoftwareSourceCode", "SoftwareApplication"],
        name,
        version: digest,
        softwareRequirements: software.map((one) => link(one["@id"])),
      },
      whole,
      ...actions,
      ...files,
      ...software,
    ],
  });
}
