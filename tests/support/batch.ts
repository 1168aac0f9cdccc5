import { parse } from "csv-parse/sync";
import { ownCache, workplace } from "./command-line.ts";

/** A chair's folder, with a cache of its own. */
export function chair(files, options?) {
  const user = workplace(files, options);
  const env = ownCache(user);
  const spawn = (args, options = {}) => user.spawn(args, { ...options, env: { ...env, ...options.env } });
  return {
    ...user,
    spawn,
    async batch(...args) {
      const { code, stdout, stderr } = await spawn(["batch", ...args, "--format", "json"]).output();
      const text = new TextDecoder().decode(code === 0 ? stdout : stderr);
      if (code !== 0) throw new Error(`batch exited ${code}: ${text}`);
      return JSON.parse(text);
    },
    table: (folder) => parse(Deno.readTextFileSync(user.path(folder, "committee.csv")), { columns: true, bom: true }),
    report: (folder, id) => JSON.parse(Deno.readTextFileSync(user.path(folder, "reports", `${id}.json`))),
  };
}
