import { InputError, messageOf } from "../../core/system/errors.ts";
import { terminalLines, terminalText } from "../../reports/escape.ts";

type Stream = typeof Deno.stdout | typeof Deno.stderr;

/** The exit code when a failure reaches `--fail-on`. */
export const EXIT_GATE_MISSED = 1;
export const FILE_SCREEN = { width: 120, colour: false };

const NARROWEST = 40;
/** Past this, the eye loses the line between its start and its tag. */
const WIDEST = 140;

/** Writes a result to standard output. A reader that has left, such as `head`, is no error. */
export function print(content: string | Uint8Array): void {
  writeAll(Deno.stdout, content);
}

/** Writes progress or a message to standard error. */
export function printError(content: string): void {
  writeAll(Deno.stderr, content);
}

/** Writes lines to standard output. They may hold text from outside, which is escaped. */
export function printLine(text: string): void {
  print(`${terminalLines(text)}\n`);
}

/** Writes one line to standard error. It may hold text from outside, which is escaped. */
export function printNote(line: string): void {
  printError(`${terminalText(line)}\n`);
}

/** Asks on standard error, so that a report can go down a pipe. The end of the input is an empty answer. */
export function ask(question: string): string {
  printError(`${terminalLines(question)} `);
  const [bytes, next] = [[] as number[], new Uint8Array(1)];
  while (Deno.stdin.readSync(next) && next[0] !== 0x0a) bytes.push(next[0]!);
  return new TextDecoder().decode(Uint8Array.from(bytes)).trim();
}

function writeAll(stream: Stream, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  for (let written = 0; written < bytes.length;) {
    try {
      written += stream.writeSync(bytes.subarray(written));
    } catch (error) {
      if (error instanceof Deno.errors.BrokenPipe) return;
      if (!(error instanceof Deno.errors.WouldBlock)) {
        if (stream === Deno.stderr) return; // There is nowhere left to say so.
        throw new InputError(`Cannot write to standard output: ${messageOf(error)}.`, { cause: error });
      }
      // A parent such as Node hands over non-blocking pipes.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** How wide and how colourful text on `stream` may be. A pipe or a file gets no colour. */
export function screenOf(stream: Stream = Deno.stdout): { width: number; colour: boolean } {
  const terminal = stream.isTerminal();
  const columns = (terminal && terminalWidth()) || Number(Deno.env.get("COLUMNS")) || 120;
  return {
    width: Math.min(WIDEST, Math.max(NARROWEST, columns)),
    colour: terminal && !Deno.env.get("NO_COLOR") && Deno.env.get("TERM") !== "dumb",
  };
}

function terminalWidth(): number {
  try {
    return Deno.consoleSize().columns;
  } catch {
    return 0;
  }
}
