import { runCheck } from "../../agents/check/run.ts";
import type { Problem } from "../../core/model/problem.ts";
import { IN_MEMORY } from "../../core/store/location.ts";
import type { CorpusPackage } from "../loading/corpus.ts";
import { leftOutOf } from "../loading/lay-out.ts";
import type { Commit } from "../loading/manifest.ts";
import type { Session } from "./session.ts";

/** What `check --rules-only` lists for a package, or for another commit of it, in the order of the report. */
export async function problemsIn(pkg: CorpusPackage, session: Session, commit?: Commit): Promise<Problem[]> {
  const isCommit = typeof pkg.origin !== "string";
  const check = async (): Promise<Problem[]> => {
    const source = await pkg.locate(commit);
    const leftOut = isCommit ? leftOutOf(source) : [];
    return [...(await runCheck({ source, leftOut, rulesOnly: true, store: IN_MEMORY })).report.problems];
  };
  return await (isCommit ? session.step(["problems", commit ?? pkg.origin, session.codeDigest], check) : check());
}

export function problemLine({ path, line, message }: Problem): string {
  return [[path, line].filter(Boolean).join(":"), message].filter(Boolean).join(" ");
}
