import { reportedSteps } from "../../../../criteria/facts/dry-run/report.ts";
import { gatherFacts } from "../../../../criteria/facts/facts.ts";
import { memoryPackage } from "../../../support/memory-package.ts";
import { fenced, withReadme } from "../../cases.ts";

export async function dryRun(files) {
  return (await gatherFacts(await memoryPackage(files))).dryRun;
}

export async function stepsOf(files) {
  return reportedSteps(await dryRun(files));
}

/** What one documented command does to files, as `action path`, with `?` where a run may not get there. */
export async function eventsOf(command, files) {
  const { runs: [{ events }] } = await dryRun(withReadme(fenced(command), files));
  return events.filter(({ action, entry }) => entry.role !== "doc" && action !== "name")
    .map(({ action, path, reach }) => `${action} ${path}${reach === "always" ? "" : "?"}`);
}
