/**
 * Runs inside the sandbox, and decides nothing. For each socket `ADDRESS PORT` in the folder that it is given, it listens
 * at that address and passes connections to the socket. It can import only what relay.ts mounts beside it.
 */
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { splice } from "./splice.ts";

// At a time-out the agent has a second left, in which it may still need the network.
Deno.addSignalListener("SIGTERM", () => {});

const [folder] = Deno.args as [string];
for (const { name } of Deno.readDirSync(folder)) {
  const [host, port] = name.split(" ") as [string, string];
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    splice(client, connect({ path: `${folder}/${name}`, allowHalfOpen: true }));
  });
  try {
    await once(server.listen(Number(port), host), "listening");
  } catch (error) {
    // IPv6 may be turned off.
    if (host !== "::1") throw error;
  }
}
console.log("ready");
