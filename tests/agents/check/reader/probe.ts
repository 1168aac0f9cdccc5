// An agent that tries what a grant may forbid, and says how it went.
import { serveSupervisor } from "../../../../core/sandbox/agent-process.ts";

const ATTEMPTS = {
  read: (path) => Deno.readTextFile(path),
  list: (path) => Array.fromAsync(Deno.readDir(path)),
  write: (path) => Deno.writeTextFile(path, "written"),
  fetch: async (url) => await (await fetch(url)).text(),
  import: (url) => import(url),
  run: () => new Deno.Command(Deno.execPath(), { args: ["--version"] }).output(),
};

serveSupervisor({
  async attempt({ action, target }) {
    try {
      await ATTEMPTS[action](target);
      return "allowed";
    } catch (error) {
      return error.name;
    }
  },
  environment: () => Deno.env.get("PATH") ?? null,
  pid: () => Deno.pid,
  spin() {
    while (true);
  },
  crash: () => {
    console.error("out of luck");
    Deno.exit(3);
  },
});
