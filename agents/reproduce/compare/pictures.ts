/** Pictures small enough for a report. */
import { Buffer } from "node:buffer";
import { PNG } from "pngjs";
import type { Pixels } from "./content.ts";

const MAX_SIDE = 1000;
const MAX_SVG_LENGTH = 1_000_000;
/** Of 255. It decides only what is marked in the picture, and never the status. */
const VISIBLE_CHANGE = 24;

/** An SVG that is shown as an image runs no script and loads nothing. Null for one that is too large. */
export function addressOf(picture: Pixels | string): string | null {
  if (typeof picture !== "string") return `data:image/png;base64,${pngOf(shrunk(picture))}`;
  return picture.length > MAX_SVG_LENGTH
    ? null
    : `data:image/svg+xml;base64,${Buffer.from(picture).toString("base64")}`;
}

/** The share of pixels that differ at all, and `b` in pale grey with the changes in red. */
export function changesBetween(a: Pixels, b: Pixels): { share: number; address: string } {
  const marked = shrunk(b);
  const step = stepOf(b);
  for (let at = 0; at < marked.data.length; at += 4) marked.data.fill(190 + marked.data[at + 1]! / 4, at, at + 3);
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    const gap = (channel: number): number => Math.abs(a.data[at + channel]! - b.data[at + channel]!);
    const change = Math.max(gap(0), gap(1), gap(2));
    if (change > 0) count++;
    if (change < VISIBLE_CHANGE) continue;
    const [x, y] = [Math.floor(at / 4 % b.width / step), Math.floor(at / 4 / b.width / step)];
    marked.data.set([210, 0, 40], 4 * (y * marked.width + x));
  }
  return { share: count / (a.width * a.height), address: addressOf(marked)! };
}

function stepOf({ width, height }: Pixels): number {
  return Math.ceil(Math.max(width, height) / MAX_SIDE);
}

/** Each pixel is the mean of a square of them. */
function shrunk(pixels: Pixels): Pixels {
  const step = stepOf(pixels);
  const [width, height] = [Math.ceil(pixels.width / step), Math.ceil(pixels.height / step)];
  const sums = new Uint32Array(4 * width * height);
  for (let y = 0, from = 0; y < pixels.height; y++) {
    for (let x = 0; x < pixels.width; x++, from += 4) {
      const to = 4 * (Math.floor(y / step) * width + Math.floor(x / step));
      for (let channel = 0; channel < 3; channel++) sums[to + channel]! += pixels.data[from + channel]!;
      sums[to + 3]!++;
    }
  }
  const data = new Uint8Array(sums.length);
  for (let at = 0; at < sums.length; at++) data[at] = at % 4 === 3 ? 255 : sums[at]! / sums[at | 3]!;
  return { width, height, data };
}

function pngOf({ width, height, data }: Pixels): string {
  return PNG.sync.write({ width, height, data: Buffer.from(data) }, {
    filterType: 0,
    deflateStrategy: 0,
    deflateLevel: 6,
  }).toString("base64");
}
