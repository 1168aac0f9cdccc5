import { roleOf } from "../../core/package/names.ts";
import { openPackage } from "../../core/package/open.ts";
import { search } from "../../core/package/search.ts";
import type { Package } from "../../core/package/types.ts";
import { serveSupervisor } from "../../core/sandbox/agent-process.ts";
import type { ReaderCalls } from "./client.ts";

const [source, name] = Deno.args as [string, string];
let opening: Promise<Package> | undefined;

function opened(): Promise<Package> {
  return opening ??= openPackage(source, { name });
}

// A PDF library's stray background failure must not end the check of a whole package.
globalThis.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  console.error(event.reason);
});

const calls: ReaderCalls = {
  async catalogue() {
    const { CRITERIA, CRITERIA_VERSION } = await import("../../criteria/catalogue.ts");
    return { version: CRITERIA_VERSION, criteria: CRITERIA };
  },
  async index() {
    const { digest, files, warnings } = await opened();
    return { digest, files: files.map(({ path, size, sha256 }) => ({ path, size, sha256 })), warnings: [...warnings] };
  },
  async assess({ only }) {
    const { assess } = await import("../../criteria/assess.ts");
    return await assess(await opened(), { only });
  },
  search: async ({ query }) => search(await opened(), query),
  async countCharacters() {
    const pkg = await opened();
    return pkg.files.filter(({ path, setAside }) => !setAside && roleOf(path) !== "data")
      .reduce((count, file) => count + (pkg.text(file)?.lines.join("\n").length ?? 0), 0);
  },
};
serveSupervisor(calls);
