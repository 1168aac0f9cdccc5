/**
 * Ships what is known of readers, so that nobody need examine the same weights again:
 * `reprojury models qualify MODEL --format json | deno run -A benchmarks/study/ship-results.ts`
 */
import type { Measured } from "../../agents/check/jury/passages/examine.ts";
import type { ModelQualification } from "../../agents/models/qualify.ts";

const path = new URL("../../criteria/qualification/measured.json", import.meta.url);
const measured: Measured = JSON.parse(Deno.readTextFileSync(path));
const { models }: { models: ModelQualification[] } = await new Response(Deno.stdin.readable).json();
for (const { model, fingerprint, questions } of models) {
  const log_odds = Object.fromEntries(questions.map(({ prompts, log_odds }) => [prompts, log_odds]));
  measured[fingerprint!] = { model, log_odds };
}
Deno.writeTextFileSync(
  path,
  JSON.stringify(measured, null, 2) + "\n",
);
