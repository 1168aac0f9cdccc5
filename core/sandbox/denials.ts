import { dirname, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { shellWord } from "../system/shell-word.ts";
import type { Confinement } from "./confinement.ts";
import { agentEnvironment } from "./environment.ts";
import type { Grants } from "./grants.ts";
import { GrantedHosts, parseEndpoint } from "./network/hosts.ts";
import { findProgram, infoOf, isWithin, traceLinks, upwardsFrom } from "./paths.ts";

export interface Denial {
  kind: keyof Grants;
  target: string;
  /** The flag that would allow it. Null for the checks, other runs and the store, which no grant shows. */
  grant: string | null;
  /** Set where the target lies in a shown folder, and was hidden for what it is, such as a copy of the checks. */
  withheld?: true;
}

type Attempt = [kind: keyof Grants, target: string];

const MAX_DENIALS = 8;
const MAX_LINE_LENGTH = 1000;
const MAX_LINES = 200;
const DENO_REFUSAL = /Requires (read|write|run|net|env) access(?: to "([^"]+)")?/;
const READ_ONLY = /Read-only file system|EROFS/i;
const NO_FILE = /No such file|ENOENT|Permission denied|EACCES|Directory nonexistent|not found|cannot open/i;
const WRITING = /\b(?:creat|writ|mkdir|touch|rename)/i;
const NO_NETWORK =
  /Network is unreachable|Connection refused|name resolution|Could not resolve host|(?:Couldn't|Failed to) connect|ENETUNREACH|ECONNREFUSED|EAI_AGAIN/i;
const NO_PROGRAM =
  /(?<![^\s:'"])([^\s:'"]+): (?:command )?not found|No such file or directory: '([^']+)'|\bspawn\w* (\S+) ENOENT|line \d+: (\S+): No such/;
const NO_VARIABLE = /KeyError: '(\w+)'|\b(\w+): (?:unbound variable|parameter (?:null or )?not set)/;
const QUOTED_OR_BARE_PATH = /['"‘]([^'"‘’]+)['"’]|(?<=\s)([^\s:'"‘/.]*[/.][^\s:'"]+)(?=:|$)/g;

/**
 * What a failed agent was refused, as far as its error output tells. The kernel reports no refusals, so each message is
 * held against the host: a file that is missing there too is no denial. `refused` are the hosts that the proxy turned down.
 */
export function findDenials(output: string, confinement: Confinement, refused: Iterable<string> = []): Denial[] {
  const lines = stripVTControlCharacters(output).split("\n").slice(-MAX_LINES);
  const denials = new Map<string, Denial>();
  const attempts = [
    ...[...refused].map((target): Attempt => ["net", target]),
    ...lines.flatMap((line) => attemptsIn(line.slice(0, MAX_LINE_LENGTH), confinement)),
  ];
  for (const attempt of attempts) {
    const denial = denialOf(attempt, confinement);
    denials.set(`${denial.kind} ${denial.target}`, denial);
  }
  return [...denials.values()].slice(0, MAX_DENIALS);
}

function attemptsIn(line: string, confinement: Confinement): Attempt[] {
  const { report: { enforced_by }, request: { grants, caller, folder }, view } = confinement;
  const refusal = enforced_by.includes("deno") ? DENO_REFUSAL.exec(line) : null;
  if (refusal) return [[refusal[1] as keyof Grants, refusal[2] ?? "*"]];
  const variable = firstGroup(NO_VARIABLE, line);
  if (variable && variable in caller && !(variable in agentEnvironment(caller, grants.env))) return [["env", variable]];
  if (!enforced_by.includes("bubblewrap")) return [];
  if (confinement.network !== "shared" && NO_NETWORK.test(line)) return [["net", hostIn(line, grants.net)]];
  if (!READ_ONLY.test(line) && !NO_FILE.test(line)) return [];

  const name = firstGroup(NO_PROGRAM, line);
  const program = name && findProgram(name, folder, caller.PATH);
  if (program && !view.shows(traceLinks(program).real)) return [["run", name]];
  return [...line.matchAll(QUOTED_OR_BARE_PATH)].flatMap(([, quoted, bare]): Attempt[] => {
    const { real } = traceLinks(resolve(folder, quoted ?? bare!));
    if (READ_ONLY.test(line)) return view.accessTo(real) === "write" ? [] : [["write", real]];
    if (view.shows(real) || isWithin(real, "/proc")) return [];
    if (infoOf(real)) return [[WRITING.test(line.replace(quoted ?? bare!, "")) ? "write" : "read", real]];
    // Reading it would have failed on the host too, so only a write can have been refused.
    const isScratch = dirname(real) === "/tmp";
    return !isScratch && !view.shows(dirname(real)) && infoOf(dirname(real)) ? [["write", real]] : [];
  });
}

function denialOf([kind, target]: Attempt, confinement: Confinement): Denial {
  const { request: { folder, secret, caller }, withheld } = confinement;
  if (kind !== "read" && kind !== "write") return { kind, target, grant: `--allow-${kind} ${shellWord(target)}` };
  const { real } = traceLinks(resolve(folder, target));
  if (secret.some((path) => isWithin(real, path))) return { kind, target: real, grant: null };
  const grant = `--allow-${kind} ${shellWord(grantable(real, caller.HOME))}`;
  return { kind, target: real, grant, ...withheld.some((path) => isWithin(real, path)) && { withheld: true } };
}

/** Only what exists can be granted. But a new entry in the home folder is no reason to grant all of that. */
function grantable(path: string, home: string | undefined): string {
  const tooWide = upwardsFrom(traceLinks(home ?? "/").real);
  return upwardsFrom(path).find((place) => infoOf(place) || tooWide.includes(dirname(place))) ?? path;
}

function firstGroup(pattern: RegExp, line: string): string | undefined {
  return pattern.exec(line)?.slice(1).find(Boolean);
}

/** `*` if the message names no host, or a granted one: a client that ignores the proxy needs the whole network. */
function hostIn(line: string, granted: readonly string[]): string {
  const match = /(?:host='|connect to |ECONNREFUSED |ENETUNREACH )([\w.-]+)(?:', port=| port |:)(\d+)/.exec(line);
  const { host, port } = (match && parseEndpoint(`${match[1]}:${match[2]}`)) ?? {};
  return host && port && new GrantedHosts(granted).destinations(host, port).length === 0 ? `${host}:${port}` : "*";
}
