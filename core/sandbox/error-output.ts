import { Buffer } from "node:buffer";

const KEPT_BYTES = 4000;

/** The end of a process's standard error, where it says why it failed. */
export async function errorOutputOf({ stderr }: Deno.ChildProcess): Promise<string> {
  let tail = Buffer.alloc(0);
  for await (const chunk of stderr) tail = Buffer.concat([tail, chunk]).subarray(-KEPT_BYTES);
  return tail.toString().trim();
}
