// Runs a command beside a stand-in for Ollama whose jurors always search first, and prints all that they were sent.
import { scriptedOllama } from "./scripted-ollama.ts";

const search = { reason: "", citations: [], vote: "search", query: "token key participant email" };
await using ollama = scriptedOllama({ reply: ({ messages }) => messages.length === 2 ? search : "fail" });
const [program, ...args] = Deno.args;
const { code } = await new Deno.Command(program, {
  args,
  env: { OLLAMA_HOST: ollama.host },
  stdout: "null",
  stderr: "inherit",
}).output();
const interfaces = Deno.readTextFileSync("/proc/net/dev").match(/\S+(?=:)/g);
console.log(JSON.stringify({ interfaces, chats: ollama.chats }));
Deno.exitCode = code;
