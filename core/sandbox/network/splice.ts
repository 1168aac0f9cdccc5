import type { Duplex } from "node:stream";

/** Passes bytes both ways as they come. One side may finish sending and still get its answer. */
export function splice(a: Duplex, b: Duplex): void {
  for (const [from, to] of [[a, b], [b, a]] as const) {
    from.pipe(to);
    from.on("error", () => to.destroy());
    from.on("close", () => from.readableEnded || to.destroy());
  }
}
