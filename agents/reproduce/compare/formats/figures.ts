/** PNG, JPEG and SVG. */
import { Buffer } from "node:buffer";
import { UnreadableContent } from "../../../../core/package/bytes.ts";
import { decodeText } from "../../../../core/package/decode.ts";
import { byteText } from "../../../../core/sensitive/formats/strings.ts";
import { sha256Hex } from "../../../../core/system/hash.ts";
import type { Figure, Pixels } from "../content.ts";

const MAX_MEGAPIXELS = 64;

/** Undefined if the bytes are no picture. One that is damaged throws when it is drawn. */
export async function figureOf(name: string, bytes: Uint8Array): Promise<Figure | undefined> {
  const start = byteText(bytes.subarray(0, 2000));
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (start.startsWith("\x89PNG")) {
    if (buffer.readUInt32BE(16) * buffer.readUInt32BE(20) > MAX_MEGAPIXELS * 1e6) {
      throw new UnreadableContent("too-large", `it has more than ${MAX_MEGAPIXELS} million pixels`);
    }
    const { PNG } = await import("pngjs");
    return rasterFigure(name, () => PNG.sync.read(buffer));
  }
  if (start.startsWith("\xff\xd8\xff")) {
    const { decode } = (await import("jpeg-js")).default;
    return rasterFigure(name, () => decode(buffer, { useTArray: true, maxResolutionInMP: MAX_MEGAPIXELS }));
  }
  const isSvg = /^[^<]{0,10}(?:<[?!][^>]{0,500}>\s{0,10}){0,5}<svg[\s>]/.test(start);
  return isSvg ? await svgFigure(name, decodeText(bytes)) : undefined;
}

export function rasterFigure(name: string, decode: () => Pixels | Promise<Pixels>): Figure {
  const picture = async (): Promise<Pixels> => onWhite(await decode());
  return {
    name,
    digest: () => picture().then(({ width, data }) => `${width} ${sha256Hex(data)}`),
    labels: [],
    picture,
  };
}

/** A clear background looks as a white one does on paper. */
function onWhite(pixels: Pixels): Pixels {
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3]!;
    if (alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++) data[channel] = 255 - (255 - data[channel]!) * alpha / 255;
    data[at + 3] = 255;
  }
  return pixels;
}

/** The drawing without its metadata, and with its ids numbered in order, as libraries make them up at random. */
async function svgFigure(name: string, svg: string): Promise<Figure> {
  const { Parser } = await import("htmlparser2");
  const ids = new Map<string, number>();
  const numbered = (id: string): string => String(ids.get(id) ?? ids.set(id, ids.size).size - 1);
  const [drawing, labels]: [string[], string[]] = [[], []];
  let [isMetadata, isInText, isTextGroup] = [false, false, false];
  new Parser({
    onopentag(tag, attributes): void {
      isMetadata ||= tag === "metadata";
      if (isMetadata) return;
      if (tag === "text") isInText = labels.push("") > 0;
      isTextGroup = attributes.id?.startsWith("text_") ?? false;
      const values = Object.entries(attributes).filter(([key]) => !key.startsWith("xmlns")).map(([key, value]) => {
        if (key === "id") return `id=${numbered(value)}`;
        if (key.endsWith("href") && value.startsWith("#")) return `href=${numbered(value.slice(1))}`;
        return `${key}=${value.replace(/(?<=url\(#)[^)]{1,200}/g, numbered).replace(/\s+/g, " ")}`;
      });
      drawing.push(`<${tag} ${values.sort().join(" ")}`);
    },
    // matplotlib draws letters as shapes, and gives their text in a comment.
    oncomment: (comment) => void (isTextGroup && labels.push(comment)),
    ontext(text): void {
      if (isInText) labels[labels.length - 1] += text;
      else if (!isMetadata && text.trim()) drawing.push(text.trim());
    },
    onclosetag(tag): void {
      if (tag === "text") isInText = false;
      if (!isMetadata) drawing.push(">");
      if (tag === "metadata") isMetadata = false;
    },
  }, { xmlMode: true }).end(svg);
  return {
    name,
    digest: () => Promise.resolve(sha256Hex(drawing.join("\n"))),
    labels: labels.map((label) => label.trim()).filter(Boolean),
    picture: () => Promise.resolve(svg),
  };
}
