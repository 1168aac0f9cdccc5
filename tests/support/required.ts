import { existsSync } from "node:fs";
import { join } from "node:path";

/** A test that needs a program. Without it the test is skipped loudly, which fails CI. */
export function testWith(
  program: string,
  name: string,
  test: (path: string, t: Deno.TestContext) => Promise<void>,
): void {
  const folders = Deno.env.get("PATH")?.split(Deno.build.os === "windows" ? ";" : ":") ?? [];
  const path = folders.map((folder) => join(folder, program)).find(existsSync);
  const title = path ? name : `${name} (SKIPPED: ${program} is not on PATH)`;
  // The libraries for browsers and queues keep timers and sockets past their own close.
  Deno.test(title, { ignore: !path, sanitizeOps: false, sanitizeResources: false }, (t) => test(path!, t));
}
