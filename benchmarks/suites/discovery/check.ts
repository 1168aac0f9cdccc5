// Validates the discovery shard and prints its hash. With --online, also asks GitHub and arXiv whether it has drifted.
// Exits 1 for a fault or drift, and 2 if a service could not be asked.
import { findDrift, LIVE_SERVICES } from "./drift.ts";
import { loadShard } from "./shard.ts";

if (Deno.args.some((word) => word !== "--online")) {
  console.error("The only option is --online. It reads GITHUB_TOKEN, if that is set.");
  Deno.exit(2);
}
const { entries, sha256, problems } = loadShard(import.meta.dirname!);
console.log([...problems, `${entries.length} papers, shard_sha256 ${sha256}`].join("\n"));
if (problems.length > 0) Deno.exit(1);
if (Deno.args.length > 0) {
  const states = new Set<string>();
  for await (const finding of findDrift(entries, { ...LIVE_SERVICES, githubToken: Deno.env.get("GITHUB_TOKEN") })) {
    console.log([`${finding.paper}: ${finding.state}`, ...finding.reasons].join("; "));
    states.add(finding.state);
  }
  Deno.exitCode = states.has("drifted") ? 1 : states.has("unchecked") ? 2 : 0;
}
