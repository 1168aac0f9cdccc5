import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { packTar } from "modern-tar";
import { Buffer } from "node:buffer";
import { dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import { openPackage } from "../../../core/package/open.ts";

export const utf8 = (content) => typeof content === "string" ? new TextEncoder().encode(content) : content;
export const concat = (...parts) => Uint8Array.from(parts.flatMap((part) => [...utf8(part)]));
export const paths = (pkg) => pkg.files.map(({ path }) => path);
export const fileAt = (pkg, path) => pkg.files.find((file) => file.path === path);
export const textAt = (pkg, path) => pkg.text(fileAt(pkg, path));
export const warningCodes = (pkg) => pkg.warnings.map(({ code }) => code);

/** A temporary folder of `files`, removed on disposal. */
export function folderOf(files = {}) {
  const root = Deno.realPathSync(Deno.makeTempDirSync());
  for (const [path, content] of Object.entries(files)) {
    Deno.mkdirSync(join(root, path.endsWith("/") ? path : dirname(path)), { recursive: true });
    if (content.symlink) Deno.symlinkSync(content.symlink, join(root, path));
    else if (!path.endsWith("/")) Deno.writeFileSync(join(root, path), utf8(content));
  }
  return { root, at: (path) => join(root, path), [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }) };
}

/** Opens `content` as the source, under `name`. */
export async function openAs(name, content, limits) {
  using folder = folderOf({ [name]: content });
  return await openPackage(folder.at(name), { limits });
}

export async function zipOf(files, options = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [name, content] of Object.entries(files)) {
    if (name.endsWith("/")) await writer.add(name, undefined, { directory: true });
    else if (!content.symlink) await writer.add(name, new Uint8ArrayReader(utf8(content)));
    else {await writer.add(name, new Uint8ArrayReader(utf8(content.symlink)), {
        externalFileAttributes: 0o120777 << 16,
      });}
  }
  return await writer.close();
}

/** `files` is an object, or a list of pairs where a name repeats. */
export function tarOf(files) {
  return packTar((Array.isArray(files) ? files : Object.entries(files)).map(([name, content]) => {
    if (name.endsWith("/")) return { header: { name, size: 0, type: "directory" } };
    if (content.symlink) return { header: { name, size: 0, type: "symlink", linkname: content.symlink } };
    if (content.type) return { header: { name, size: 0, ...content } };
    return { header: { name, size: utf8(content).length }, body: utf8(content) };
  }));
}

/** `bytes` with every `from` overwritten by `to`, which is as long. */
export function patched(bytes, from, to) {
  const copy = Buffer.from(bytes);
  for (let at = copy.indexOf(from); at >= 0; at = copy.indexOf(from, at + 1)) copy.set(utf8(to), at);
  return new Uint8Array(copy);
}

/** Each page is `{ runs: [[x, y, text]], links: [[x, y, url]] }`. */
export function pdfOf(pages, producer = "pdfTeX") {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${5 + 2 * at} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    `<< /Producer (${producer}) >>`,
  ];
  for (const { runs = [], links = [] } of pages) {
    const stream = runs.map(([x, y, text]) => `BT /F 10 Tf ${x} ${y} Td (${text}) Tj ET`).join("\n");
    const annotations = links.map(([x, y, url]) =>
      `<< /Subtype /Link /Rect [${x} ${y - 2} ${x + 40} ${y + 9}] /A << /S /URI /URI (${url}) >> >>`
    );
    objects.push(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >> ` +
        `/Contents ${objects.length + 2} 0 R /Annots [${annotations.join(" ")}] >>`,
      `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    );
  }
  let body = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${
    objects.length + 1
  } /Root 1 0 R /Info 4 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
  return utf8(body + table + trailer);
}

/** Characters in no order, as a credential has them, built here so that no scanner finds one in this file. */
export function scrambled(length, alphabet = "ABCDEFGHJKLMNPQRSTUVWYZabcdefghijkmnopqrstuvwyz23456789") {
  let state = length;
  return Array.from({ length }, () => alphabet[(state = state * 48271 % 2147483647) % alphabet.length]).join("");
}

/** A tar of README.md ("# Tides") and src/main.R ("print(1)"). Deno cannot write xz or bzip2. */
export const TAR_XZ = Uint8Array.fromBase64(
  "/Td6WFoAAATm1rRGAgAhARYAAAB0L+Wj4Cf/AIZdACkRRCcNj379kHo59pMoL1wKHf9S513kJZas+GEsn6frBnY3gmSnQCvpIFNOqLHjeDx+" +
    "g7VC0HWSQz91HjDmFsVzWzeG986eQjJ34HU/DBm2K9vU4a3WGG986625ayzzS6kQyn7PkppXay5cRNe7aq0oQUkA5Po1dT2cBk8kthXLx3sO" +
    "Az0AAAAAHmSPy8eacCAAAaIBgFAAAAPVBCuxxGf7AgAAAAAEWVo=",
);
export const TAR_BZ2 = Uint8Array.fromBase64(
  "QlpoOTFBWSZTWXCkKZMAAI3/gMqQAgBIYf+AJgIVgG4jXgAKCCAAchqQeoAAADRiDJoJJTTU2hNBppk9Rk9Q0AP0emsHEGABnpIRaeS4pCjd" +
    "pJigQhgPVrlt+/Ie+fi8rHsIpGBGebhDiePAxlO1xImgQk5Ryk6UItkAXiDurV36XksAOQQxjWhRBorBjAfi7kinChIOFIUyYA==",
);
/** The line "a,b". */
export const ROW_XZ = Uint8Array.fromBase64(
  "/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQADYSxiCgAPPyrsxd0zFgABHARvLJzBH7bzfQEAAAAABFla",
);
export const ROW_BZ2 = Uint8Array.fromBase64("QlpoOTFBWSZTWQNDOuAAAAFRAAAQAAQwACAAIZpoM00XPF3JFOFCQA0M64A=");
/** A tar of rows.csv.xz (ROW_XZ) and z.txt. */
export const XZ_IN_XZ = Uint8Array.fromBase64(
  "/Td6WFoAAATm1rRGAgAhARYAAAB0L+Wj4Cf/AK9dADkby1X/9CMOzHIZwKpBIOnD+J+3hwBf0YXwe+kjqxNpXcWR2fr6GH5+vLHC/0GNKzBz" +
    "3w+Ht0fh7GIGVUqTmKaW8AK9KnSnF88ty5+vue5LX6ZctlgzkSeeNsS1IzlNPWuhT3ZYSIyxzEfmLxh8mNaaduTnId7Oj/fkIHVY1D0p6UPJ" +
    "9QJCJ71v3xYH8vY3Z8my4IOeJg6afI/qGKRWuc7QvcflEIWM0iCV/KIYiQAAAJCy10qxkL5hAAHLAYBQAACRi/8EscRn+wIAAAAABFla",
);

/** All that a package streams, as text by path. */
export async function streamed(pkg, way = "chunks") {
  const found = { files: {}, unread: [] };
  for await (const item of pkg.streams()) {
    if ("reason" in item) found.unread.push(item);
    else {
      const bytes = way === "whole" && await item.whole();
      const chunks = bytes ? [bytes.slice(0, bytes.size)] : await Array.fromAsync(item.chunks());
      found.files[item.path] = await new Blob(chunks).text();
    }
  }
  return found;
}

const codes = new Map();

/** `text` in an encoding of one or two bytes a character, found by running its decoder backwards. */
export function encoded(text, encoding) {
  if (!codes.has(encoding)) {
    const decoder = new TextDecoder(encoding);
    const all = Array.from({ length: 0x8000 }, (_, at) => [0xff - (at >> 8), at & 0xff]);
    const singles = Array.from({ length: 256 }, (_, byte) => [byte]);
    codes.set(encoding, new Map([...all, ...singles].map((bytes) => [decoder.decode(Uint8Array.from(bytes)), bytes])));
  }
  return Uint8Array.from([...text].flatMap((character) => codes.get(encoding).get(character)));
}

/** The files of TAR_XZ, packed by 7-Zip. */
export const SEVEN_ZIP = Uint8Array.fromBase64(
  "N3q8ryccAAR8GuvQfwAAAAAAAAAgAAAAAAAAACC3BZMBABAjIFRpZGVzCnByaW50KDEpCgAAAIEzB64Pz0tvjAfIQ39Bsfr95GF56W0828uz" +
    "pnguBtnWl4A/YDWFStxHZ3P4qZJ2ik1OAVa7k1kLTzkRa05rSzCNXv/Ul5fm6Ng4R5IQwQ+dn9np9VPCsYYWxMCBigaVUX2AyeCgAAAAFwYV" +
    "AQlqAAcLAQABIwMBAQVdABAAAAx2CgGLMgwZAAA=",
);
/** The file données-日本.csv. */
export const SEVEN_ZIP_OF_ACCENTS = Uint8Array.fromBase64(
  "N3q8ryccAAQfH60eBgAAAAAAAABaAAAAAAAAAFLKdcEBAAFhCgABBAYAAQkGAAcLAQABISEBAAwCAAgKAQeh6t0AAAUBGQwAAAAAAAAAAAAA" +
    "AAARHwBkAG8AbgBuAOkAZQBzAC0A5WUsZy4AYwBzAHYAAAAZABUGAQAggKSBAAA=",
);
/** With a password for its files, and with one for its names too. */
export const LOCKED_SEVEN_ZIPS = [
  Uint8Array.fromBase64(
    "N3q8ryccAASLRaCZEAAAAAAAAABeAAAAAAAAAH9a/srTifdZI8Bhckbwx4WshhXVAQQGAAEJEAAHCwEAAiQG8QcBElMPD8jE2HkD+WRg6I8n" +
      "jQ5VjyEhAQABAAwMCAAICgEpdsTAAAAFARkBABEVAFIARQBBAEQATQBFAC4AbQBkAAAAFQYBACCApIEAAA==",
  ),
  Uint8Array.fromBase64(
    "N3q8ryccAARSxOBYcAAAAAAAAAAuAAAAAAAAAHugBNJhna3ogmisytDM24dmQSw1Nl9TCC+zXkI7A0iAlJ1Nj0tKz4h9Fo19Sq2uCpl5FQfM" +
      "lpaNyP91JZu3J3YJ0Aaw0+LbNKRB8utiUTX6KnrYybh1TEb69ItvdeiPpNCB+Dwn6lqW0tqedjhpFT8LLqEdFwYQAQlgAAcLAQABJAbxBwES" +
      "Uw+VZZbJZqqJ3Ig/PJiMDoToDF4KAdiXuwIAAA==",
  ),
];

/** A RAR 5 archive whose files are stored as they are. Each is under 100 bytes, so every number takes one byte. */
export function rarOf(files) {
  const checksum = (bytes) => new Uint8Array(Uint32Array.of(crc32(bytes)).buffer);
  const block = (...fields) => {
    const header = concat([concat(...fields).length], ...fields);
    return concat(checksum(header), header);
  };
  const members = Object.entries(files).flatMap(([name, text]) => {
    const [data, path] = [utf8(text), utf8(name)];
    return [block([2, 2, data.length, 4, data.length, 32], checksum(data), [0, 0, path.length], path), data];
  });
  return concat("Rar!\x1a\x07\x01\0", block([1, 0, 0]), ...members, block([5, 4, 0]));
}
