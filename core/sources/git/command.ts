import { Buffer } from "node:buffer";
import { errorOutputOf } from "../../sandbox/error-output.ts";
import { descendantsOf, signalAll } from "../../sandbox/process-tree.ts";

export interface GitOptions {
  env: Record<string, string>;
  /** Give git nothing of our own environment. */
  clearEnv?: boolean;
  input?: string;
  /** Past it, git is ended and a `RangeError` thrown. */
  maxOutputBytes?: number;
  /** Ends git and its helpers, and throws its reason. */
  signal?: AbortSignal;
}

export interface GitOutcome {
  stdout: Uint8Array;
  /** Set if git failed: the line that says why, without "fatal:" and the full stop. */
  failure?: string;
  stderr: string;
}

/** Runs git to its end. Throws `Deno.errors.NotFound` if it is not installed. */
export async function runGit(args: string[], options: GitOptions): Promise<GitOutcome> {
  const { env, clearEnv, input = "", maxOutputBytes = Infinity, signal } = options;
  signal?.throwIfAborted();
  const child = new Deno.Command("git", { args, env, clearEnv, stdin: "piped", stdout: "piped", stderr: "piped" })
    .spawn();
  const end = (): void => signalAll([child.pid, ...descendantsOf(child.pid)], "SIGKILL");
  signal?.addEventListener("abort", end);
  // Git may end without reading it all, and its exit code then tells why.
  const fed = new Response(input).body!.pipeTo(child.stdin).catch(() => {});
  const [stdout, stderr, { success }] = await Promise.all([
    readUpTo(child.stdout, maxOutputBytes, end),
    errorOutputOf(child),
    child.status,
    fed,
  ]);
  signal?.removeEventListener("abort", end);
  signal?.throwIfAborted();
  if (!stdout) throw new RangeError("Git printed more than was allowed");
  if (success) return { stdout, stderr };
  const lines = stderr.split(/[\r\n]+/);
  const failure = lines.find((line) => line.startsWith("fatal:")) ?? lines.at(-1)!;
  return { stdout, stderr, failure: failure.replace(/^(?:fatal|error): |\.$/g, "") };
}

async function readUpTo(stream: ReadableStream<Uint8Array>, room: number, onFull: () => void): Promise<Buffer | void> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of stream) {
    room -= chunk.length;
    if (room < 0) return onFull();
    // A copy: each chunk lies in a buffer of 64 KiB, however short it is.
    chunks.push(chunk.slice());
  }
  return Buffer.concat(chunks);
}
