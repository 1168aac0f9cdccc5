import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { findCriterion } from "../../agents/check/planner/built-in.ts";
import { InputError, messageOf } from "../../core/system/errors.ts";
import { decodeText } from "../../core/package/decode.ts";
import { shellWords } from "../../criteria/facts/code/shell-words.ts";
import { capture } from "../running/programs.ts";
import rrdoctor from "./rrdoctor.json" with { type: "json" };

/** Another checker, as a peer file describes it. */
export interface Peer {
  name: string;
  /** `{}` stands for the package. */
  command: string[];
  version_command?: string[];
  /** Those that mean that it ran to its end. Default: 0 and 1, as most checkers exit 1 on a finding. */
  exit_codes?: number[];
  /** The field of its JSON output that lists findings, with dots between nested fields. Default: the output itself. */
  findings?: string;
  /** The field of a finding that names its rule. */
  rule?: string;
  /** It fails a criterion when any of these rules fires. */
  criteria?: Record<string, string[]>;
}

const BUNDLED: Record<string, Peer> = { rrdoctor };

/** `named` is a bundled peer, a peer file, or a command line with `{}` in it. Paths start from `from`. */
export function loadPeer(named: string, from: string): Peer {
  if (Object.hasOwn(BUNDLED, named)) return BUNDLED[named]!;
  if (named.includes("{}")) {
    const [program = "", ...args] = shellWords(named);
    return { name: basename(program), command: [/[\\/]/.test(program) ? resolve(from, program) : program, ...args] };
  }
  if (existsSync(resolve(from, named))) return readPeerFile(resolve(from, named));
  throw new InputError(
    `"${named}" is no peer. Give ${
      Object.keys(BUNDLED).join(", ")
    }, a peer file, or a command with {} for the package.`,
  );
}

function readPeerFile(path: string): Peer {
  const isWords = (value: unknown): boolean => Array.isArray(value) && value.every((word) => typeof word === "string");
  try {
    const peer = JSON.parse(decodeText(Deno.readFileSync(path))) as Peer;
    if (typeof peer.name !== "string") throw new Error("It needs a name.");
    if (!isWords(peer.command) || !peer.command.some((word) => word.includes("{}"))) {
      throw new Error("Its command must be a list of words, with {} for the package.");
    }
    if (!isWords(peer.version_command ?? [])) throw new Error("Its version_command must be a list of words.");
    if (!Array.isArray(peer.exit_codes ?? [])) throw new Error("Its exit_codes must be a list of numbers.");
    for (const [criterion, rules] of Object.entries(peer.criteria ?? {})) {
      if (!isWords(rules)) throw new Error(`Its ${criterion} must be a list of rules.`);
      findCriterion(criterion);
    }
    return peer;
  } catch (error) {
    throw new InputError(`${path} is not a peer file. ${messageOf(error)} See docs/benchmarks.md.`, { cause: error });
  }
}

export function peerCommand({ command }: Peer, path: string): string[] {
  return command.map((word) => word.replaceAll("{}", () => path));
}

export function ranToEnd({ exit_codes = [0, 1] }: Peer, code: number): boolean {
  return exit_codes.includes(code);
}

/** The first line that its version command prints, or else its name. */
export async function peerVersion(peer: Peer): Promise<string> {
  const output = peer.version_command?.length ? (await capture(peer.version_command)).stdout : "";
  return output.trim().split("\n")[0] || peer.name;
}

/** The rules that fire on a package, or null if the peer crashed or printed no findings. */
export async function firedRules(peer: Peer, path: string): Promise<string[] | null> {
  const { code, stdout } = await capture(peerCommand(peer, path));
  if (!ranToEnd(peer, code)) return null;
  try {
    const findings = (peer.findings?.split(".") ?? []).reduce((value, field) => value[field], JSON.parse(stdout));
    return findings.map((finding: Record<string, unknown>) => String(peer.rule ? finding[peer.rule] : finding));
  } catch {
    return null;
  }
}
