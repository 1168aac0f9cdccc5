import assert from "node:assert/strict";

/** Whether a `sleep MARKER` is alive. A sandbox's processes are seen from outside it too. */
export async function isRunning(marker: string): Promise<boolean> {
  return (await new Deno.Command("pgrep", { args: ["-f", `^sleep ${marker}$`] }).output()).success;
}

/** A shell command whose grandchild is hard to end, and can be told by its length of sleep. */
export function sleeper() {
  const marker = `60.${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  return {
    marker,
    script: `sh -c 'trap "" TERM INT; $(command -v setsid) sleep ${marker}; :'`,
    async started() {
      for (let attempt = 0; !await isRunning(marker); attempt++) {
        assert.ok(attempt < 500, "the grandchild never started");
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    },
  };
}
