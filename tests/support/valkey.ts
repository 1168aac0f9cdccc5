import { Redis } from "ioredis";
import { running } from "./running.ts";
import { closedHost } from "./scripted-ollama.ts";

export const PASSWORD = "a-password-for-the-test";

export async function valkey(program) {
  const port = closedHost().split(":")[1];
  const args = ["--port", port, "--bind", "127.0.0.1", "--save", "", "--requirepass", PASSWORD];
  const server = running(new Deno.Command(program, { args, stdout: "piped", stderr: "piped" }).spawn());
  await server.says(/Ready to accept/);
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
  const redis = new Redis(url, { maxRetriesPerRequest: null });
  return { url, port, redis, [Symbol.asyncDispose]: () => (redis.disconnect(), server.stop()) };
}
