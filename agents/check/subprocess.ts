/**
 * Runs a check in a process of its own, under this project's config. A program that imports `mod.ts` then needs none of
 * our libraries or unstable options.
 */
import { fileURLToPath } from "node:url";
import type { CheckOptions } from "../../core/model/check-options.ts";
import type { JuryProgress } from "../../core/model/jury.ts";
import type { CheckReport } from "../../core/model/report.ts";
import { Channel, ChannelClosed } from "../../core/sandbox/channel.ts";

export type CheckCalls = {
  check(request: Omit<CheckOptions, keyof CallerCalls | "signal"> & { source: string }): Promise<CheckReport>;
  abort(): void;
};

export type CallerCalls = { onNotice(line: string): void; onProgress(progress: JuryProgress): void };

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export async function checkInSubprocess(
  source: string,
  { signal, onNotice, onProgress, ...options }: CheckOptions,
): Promise<CheckReport> {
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
    return await channel.call("check", { ...options, source });
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof ChannelClosed
      ? new Error("The check's process stopped unexpectedly.", { cause: error })
      : error;
  } finally {
    signal?.removeEventListener("abort", abort);
    await Promise.all([channel.end(), channel.closed, child.status]);
  }
}
