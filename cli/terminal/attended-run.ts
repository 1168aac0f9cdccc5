import type { CheckRequest } from "../../agents/check/request.ts";
import type { ReproduceRequest } from "../../agents/reproduce/request.ts";
import { mask } from "../../core/sensitive/masking.ts";
import { InputError } from "../../core/system/errors.ts";
import { previewPage } from "../../reports/reproduction/text.ts";
import { printError, printNote, screenOf } from "../output/print.ts";
import { Interruption } from "./interruption.ts";
import { StatusLine } from "./status-line.ts";

type Hooks = Pick<ReproduceRequest, "signal" | "confirm" | "onProgress" | "onNotice">;

/** Runs a package's code at a terminal: it asks first, and shows progress. Undefined if the user interrupted it. */
export async function attended<Result>(
  { ask, yes }: { ask?: CheckRequest["ask"]; yes?: boolean },
  run: (hooks: Hooks) => Promise<Result>,
): Promise<Result | undefined> {
  using interruption = new Interruption();
  using status = new StatusLine();
  const clearStatus = (): void => status[Symbol.dispose]();
  return await run({
    signal: interruption.signal,
    confirm(preview): void {
      printError(`${previewPage(preview, screenOf(Deno.stderr))}\n`);
      if (!yes && !ask) {
        throw new InputError("Nothing was run, as there is no terminal to ask at. Give --yes to go ahead.");
      }
      if (!yes && !/^y(?:es)?$/i.test(ask!("Go ahead? [y/N]"))) throw new InputError("Nothing was run.");
      interruption.listen({ alsoTermination: true });
    },
    onProgress: (stage, detail) => status.show(mask(detail ? `${stage} | ${detail}` : stage), stage),
    onNotice: (line) => (clearStatus(), printNote(mask(line))),
  }).catch((error) => {
    if (!interruption.signal.aborted) throw error;
    return undefined;
  });
}
