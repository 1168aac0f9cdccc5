import { setTimeout as sleep } from "node:timers/promises";

/** A process that goes on, with all that it has printed so far. It is killed at the end of its `using` block. */
export function running(child: Deno.ChildProcess) {
  const printed = { stdout: "", stderr: "" };
  const read = (["stdout", "stderr"] as const).map(async (name) => {
    for await (const text of child[name].pipeThrough(new TextDecoderStream())) printed[name] += text;
  });
  const ended = child.status.then(({ code }) => code);
  const stop = async (signal: Deno.Signal = "SIGKILL") => {
    try {
      child.kill(signal);
    } catch (error) {
      // It can end at any moment, and its status says so only later.
      if (!(error instanceof TypeError || error instanceof Deno.errors.NotFound)) throw error;
    }
    return (await Promise.all([ended, ...read]))[0];
  };
  return {
    printed,
    stop,
    ended: () => Promise.all([ended, ...read]).then(([code]) => code),
    says: (pattern: RegExp) =>
      until(() => pattern.exec(printed.stdout + printed.stderr), () => `${pattern}: ${JSON.stringify(printed)}`),
    [Symbol.asyncDispose]: async () => void await stop(),
  };
}

/** Its limit only keeps a broken test from hanging. */
export async function until<T>(
  probe: () => T | Promise<T>,
  describe: () => string = () => String(probe),
): Promise<NonNullable<T>> {
  for (const end = Date.now() + 120_000; Date.now() < end; await sleep(50)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Waited in vain for ${describe()}`);
}
