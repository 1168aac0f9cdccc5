/**
 * Runs a check or a reproduction in a process of its own, under this project's config. A program that imports `mod.ts` then needs none of
 * our libraries or unstable options.
 */
import { fileURLToPath } from "node:url";
import type { CheckOptions } from "../../core/model/check-options.ts";
import type { JuryProgress } from "../../core/model/jury.ts";
import type { CheckReport } from "../../core/model/report.ts";
import type { ReproduceOptions } from "../../core/model/reproduce-options.ts";
import type { ReproductionReport } from "../../core/model/reproduction.ts";
import { Channel, ChannelClosed } from "../../core/sandbox/channel.ts";

export type CheckCalls = {
  check(request: Omit<CheckOptions, keyof CallerCalls | "signal"> & { source: string }): Promise<CheckReport>;
  reproduce(
    request: Omit<ReproduceOptions, keyof CallerCalls | "signal"> & { source: string },
  ): Promise<ReproductionReport>;
  abort(): void;
};

export type CallerCalls = { onNotice(line: string): void; onProgress(progress: JuryProgress): void };

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export function inSubprocess(method: "check", source: string, options: CheckOptions): Promise<CheckReport>;
export function inSubprocess(
  method: "reproduce",
  source: string,
  options: ReproduceOptions,
): Promise<ReproductionReport>;
export async function inSubprocess(
  method: "check" | "reproduce",
  source: string,
  { signal, onNotice, onProgress, ...options }: CheckOptions,
): Promise<CheckReport | ReproductionReport> {
  signal?.throwIfAborted();
  const args = [
    "run",
    "--quiet",
    "--allow-all",
    "--frozen",
    "--config",
    pathOf("../../deno.json"),
    pathOf("./subprocess-main.ts"),
  ];
  const child = new Deno.Command(Deno.execPath(), { args, stdin: "piped", stdout: "piped" }).spawn();
  const callbacks: CallerCalls = {
    onNotice: (line) => void onNotice?.(line),
    onProgress: (progress) => void onProgress?.(progress),
  };
  const channel = new Channel<CheckCalls>(child.stdout, child.stdin, callbacks);
  const abort = (): void => void channel.call("abort", undefined).catch(() => {});
  signal?.addEventListener("abort", abort);
  try {
    return await channel.call(method, { ...options, source });
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof ChannelClosed
      ? new Error(`The ${method === "check" ? method : "reproduction"}'s process stopped unexpectedly.`, {
        cause: error,
      })
      : error;
  } finally {
    signal?.removeEventListener("abort", abort);
    await Promise.all([channel.end(), channel.closed, child.status]);
  }
}
