/** Signatures on files, by OpenSSH's own `ssh-keygen -Y`. They lie beside the file, which stays as it is. */
import { rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { decodeText } from "../../core/package/decode.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import type { Signature } from "../../core/store/verify.ts";
import { InputError } from "../../core/system/errors.ts";
import { writeOutput } from "../../core/system/output-file.ts";
import { readBytes } from "../../core/system/table-text.ts";

/** So that a signature made for something else, such as a commit, never passes for one of ours. */
const NAMESPACE = "reprojury";
const [BEGIN, END] = ["-----BEGIN SSH SIGNATURE-----", "-----END SSH SIGNATURE-----"];
const USUAL_KEYS = ["id_ed25519", "id_ecdsa", "id_rsa", "id_ed25519_sk", "id_ecdsa_sk"];
const MAX_SIGNATURES = 32;

export function signaturePathOf(path: string): string {
  return `${path}.sig`;
}

/** Adds to the signatures that still hold. `key` is a private key, or the public half of one in the agent. */
export async function signFile(path: string, key = usualKey()): Promise<Signature> {
  const content = readBytes(path);
  if (!infoOf(key)?.isFile) throw new InputError(`There is no key at ${key}. Name yours with --key.`);
  const earlier = signaturesBeside(path);
  if (earlier?.length === 0) {
    throw new InputError(`${signaturePathOf(path)} holds no SSH signature, and would be lost. Move it first.`);
  }
  using folder = new Folder();
  // With a file to sign, the terminal stays free for a passphrase.
  const copy = folder.write("file", content);
  const { success } = await sshKeygen(["sign", "-q", "-f", key, "-n", NAMESPACE, copy]).status;
  if (!success) {
    throw new InputError(
      `Nothing was signed with ${key}. Give its passphrase at a terminal, or load the key with \`ssh-add\`.`,
    );
  }
  const made = Deno.readTextFileSync(signaturePathOf(copy));
  const own = await examine(made, content, folder);
  const kept = [];
  for (const text of earlier ?? []) {
    const { ok, fingerprint } = await examine(text, content, folder);
    if (ok && fingerprint !== own.fingerprint) kept.push(text);
  }
  writeOutput(signaturePathOf(path), [...kept, made].join(""));
  return own;
}

/** Undefined for a file that is not signed. A signer is named only on the word of `allowedSigners`. */
export async function verifySignatures(path: string, allowedSigners?: string): Promise<Signature[] | undefined> {
  const allowed = allowedSigners && decodeText(readBytes(allowedSigners)).replace(/\r\n?/g, "\n");
  const texts = signaturesBeside(path);
  if (!texts) return undefined;
  using folder = new Folder();
  const [content, signatures] = [readBytes(path), [] as Signature[]];
  for (const text of texts.length > 0 ? texts : [""]) signatures.push(await examine(text, content, folder, allowed));
  return signatures;
}

async function examine(text: string, content: Uint8Array, folder: Folder, allowed?: string): Promise<Signature> {
  const signature = ["-s", folder.write("signature", text)];
  const checked = await answerOf(["check-novalidate", "-n", NAMESPACE, ...signature], content);
  const fingerprint = /\bSHA256:[\w+/]+/.exec(checked ?? "")?.[0] ?? null;
  const signers: string[] = [];
  if (fingerprint && allowed) {
    const list = ["-f", folder.write("allowed", allowed), ...signature];
    for (const name of new Set((await answerOf(["find-principals", ...list]))?.split(/\r?\n/).filter(Boolean))) {
      // Only this applies the namespaces and dates that the list may set.
      if (await answerOf(["verify", "-I", name, "-n", NAMESPACE, ...list], content) !== undefined) signers.push(name);
    }
  }
  return { ok: fingerprint !== null, fingerprint, signers };
}

function signaturesBeside(path: string): string[] | undefined {
  const file = signaturePathOf(path);
  if (!infoOf(file)) return undefined;
  const blocks = decodeText(readBytes(file)).split(BEGIN).slice(1);
  if (blocks.length > MAX_SIGNATURES) throw new InputError(`${file} holds more than ${MAX_SIGNATURES} signatures.`);
  return blocks.map((block) => [BEGIN, ...block.split(END)[0]!.trim().split(/\s+/), END, ""].join("\n"));
}

function usualKey(): string {
  const keys = USUAL_KEYS.map((name) => join(homedir(), ".ssh", name));
  const key = [...keys, ...keys.map((key) => `${key}.pub`)].find((path) => infoOf(path));
  if (key) return key;
  throw new InputError("You have no SSH key in ~/.ssh. Name one with --key, or make one with `ssh-keygen`.");
}

/** What it prints, or undefined if it says no. */
async function answerOf(args: string[], input: Uint8Array = new Uint8Array()): Promise<string | undefined> {
  const child = sshKeygen(args, { stdin: "piped", stdout: "piped", stderr: "null" });
  // It stops reading at a signature that it cannot parse.
  const sent = ReadableStream.from([input]).pipeTo(child.stdin).catch(() => {});
  const [{ success, stdout }] = await Promise.all([child.output(), sent]);
  return success ? new TextDecoder().decode(stdout) : undefined;
}

function sshKeygen(args: string[], options: Deno.CommandOptions = {}): Deno.ChildProcess {
  try {
    return new Deno.Command("ssh-keygen", { args: ["-Y", ...args], ...options }).spawn();
  } catch (error) {
    throw new InputError("Signatures need `ssh-keygen`. Install OpenSSH 8.2 or later.", { cause: error });
  }
}

/** Only its owner can read it. */
class Folder implements Disposable {
  #path = Deno.makeTempDirSync({ prefix: "reprojury-signature-" });

  write(name: string, content: string | Uint8Array): string {
    const path = join(this.#path, name);
    Deno.writeFileSync(path, typeof content === "string" ? new TextEncoder().encode(content) : content);
    return path;
  }

  [Symbol.dispose](): void {
    rmSync(this.#path, { recursive: true, force: true });
  }
}
