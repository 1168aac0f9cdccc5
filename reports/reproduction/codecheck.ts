/**
 * A CODECHECK configuration file of version 1.0. Version 2.0 requires ORCIDs and a certificate's number, which only the
 * people concerned can give.
 */
import { dump } from "js-yaml";
import type { ReproductionReport } from "../../core/model/reproduction.ts";
import { CODECHECK_HEADING } from "../../core/system/own-output.ts";

export function codecheckFile(report: ReproductionReport): string {
  const { outcome, as_documented, repairs, steps, outputs, package: { source, digest } } = report;
  // The manifest holds what was recreated, so what was not is listed apart.
  const manifest = outputs.filter(({ status }) => status !== "not-regenerated").map((
    { path, regenerated_as, status, message },
  ) => ({
    file: regenerated_as ?? path,
    comment: message ? `${status}: ${message}` : status,
  }));
  const content = {
    version: "https://codecheck.org.uk/spec/config/1.0/",
    manifest,
    codechecker: [{ name: `reprojury ${report.version} (a program)` }],
    report: `urn:${report.digest}`,
    summary: `Outcome: ${outcome}. As documented: ${as_documented}. ${report.summary}`,
    ...source.startsWith("https://") && { repository: source },
    check_time: new Date(Date.parse(report.started_at) + 1000 * report.seconds).toISOString(),
    reprojury: {
      package_digest: digest,
      environment: report.environment.description ?? report.environment.route,
      steps: steps.map(({ command, folder, status }) => ({ command, folder, status })),
      repairs: repairs.map(({ message }) => message),
      not_regenerated: outputs.filter(({ status }) => status === "not-regenerated").map(({ path }) => path),
    },
  };
  return `${CODECHECK_HEADING}\n%YAML 1.1\n---\n${dump(content, { lineWidth: -1 })}`;
}
