/**
 * Kills `child` if this process ends first, even by SIGKILL, when no code of ours can run. A busy child would not notice
 * by itself. On Windows, Deno ends a parent's children itself. With `withGroup`, the child leads a process group, and all
 * of that is killed.
 */
export async function endWithParent(child: Deno.ChildProcess, { withGroup = false } = {}): Promise<void> {
  const callOff = whenParentEnds(["kill", "-s", "KILL", "--", `${withGroup ? -child.pid : child.pid}`]);
  await child.status;
  await callOff();
}

/** Runs `command` if this process ends before the result is called. A shell waits on a pipe that only this process holds. */
export function whenParentEnds(command: readonly string[], env: Record<string, string> = {}): () => Promise<void> {
  if (Deno.build.os === "windows") return async () => {};
  try {
    const watchdog = new Deno.Command("/bin/sh", {
      // The signals of a terminal reach the whole group, and must not end the watch.
      args: ["-c", `trap '' HUP INT QUIT TERM; read _ || "$@"`, "sh", ...command],
      env,
      clearEnv: true,
      stdin: "piped",
      stdout: "null",
      stderr: "null",
    }).spawn();
    return async () => {
      await new Blob(["done\n"]).stream().pipeTo(watchdog.stdin).catch(() => {});
      await watchdog.status;
    };
  } catch {
    // Without a shell, or leave to run one, the child ends when it next reads its closed input.
    return async () => {};
  }
}
