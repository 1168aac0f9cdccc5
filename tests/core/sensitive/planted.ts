import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { zipMembers } from "../../../core/package/archives/zip.ts";
import { bytesOf } from "../../../core/package/bytes.ts";
import { pdfOf, utf8, zipOf } from "../package/fixtures.ts";

const packed = Deno.readFileSync(new URL("../../fixtures/sensitive/planted.bin", import.meta.url)).reverse();
const members = {};
for await (const member of zipMembers(bytesOf(packed))) members[member.name] = member.content();
const tokens = JSON.parse(new TextDecoder().decode(members["tokens.json"]));

/** Tables and documents from their real writers, by name. Each table has `name`, `age`, `email` and `income`. */
export const PLANTED = Object.entries(tokens).map(([name, tokens]) => ({ name, bytes: members[name], tokens }));

/** Park and Miller's generator. */
function randomFrom(seed) {
  return (below) => (seed = seed * 48_271 % 2_147_483_647) % below;
}

/** Files of the kinds that a test can write itself, each with tokens at seeded places. */
export async function plantedInText() {
  const random = randomFrom(11);
  const alphabet = "ABCDEFGHJKLMNPQRSTUVWYZabcdefghijkmnopqrstuvwyz0123456789";
  const planted = [];
  const plant = async (name, count, write, line = "the tide pool held snails and kelp at dawn") => {
    const lines = Array(count).fill(line);
    const tokens = [random(count), random(count), count - 1].map((at) => {
      const token = `ghp_${Array.from({ length: 36 }, () => alphabet[random(alphabet.length)]).join("")}`;
      const words = lines[at].split(" ");
      lines[at] = words.toSpliced(random(words.length + 1), 0, token).join(" ");
      return token;
    });
    planted.push({ name, bytes: utf8(await write(lines)), tokens });
  };
  const text = (lines) => lines.join("\n");
  const notebook = (output) =>
    JSON.stringify({ cells: [{ cell_type: "code", source: ["fit()"], outputs: [output] }], nbformat: 4 }, null, 1);
  await plant("run.log", 30_000, text);
  await plant("long.sas", 200_000, text, "put step;");
  await plant("one-line.txt", 30_000, (lines) => lines.join(" "));
  await plant("utf-16.txt", 9000, (lines) => Buffer.from(`\ufeff${lines.join("\r\n")}`, "utf16le"));
  await plant("run.log.gz", 30_000, (lines) => gzipSync(text(lines)));
  await plant("logs.zip", 30_000, (lines) => zipOf({ "logs/old.log": text(lines) }));
  await plant(
    "stream.ipynb",
    500,
    (lines) => notebook({ output_type: "stream", text: lines.map((line) => `${line}\n`) }),
  );
  await plant(
    "html.ipynb",
    500,
    (lines) =>
      notebook({ output_type: "display_data", data: { "text/html": lines.map((line) => `<td>${line}</td>`) } }),
  );
  await plant(".hidden/.history", 100, text);
  await plant(".git/config", 20, text);
  await plant("notes.rtf", 500, (lines) => `{\\rtf1 ${lines.join("\\par\n").replaceAll("ghp_", "{\\b gh}p_")}}`);
  await plant("pages.pdf", 150, (lines) => pdfOf(lines.map((line) => ({ runs: [[40, 700, line]] }))));
  await plant("live.mlx", 100, (lines) =>
    zipOf({
      "matlab/document.xml": `<w:document><w:body>${
        lines.map((line) => `<w:p><w:r><w:t><![CDATA[${line}]]></w:t></w:r></w:p>`).join("")
      }</w:body></w:document>`,
    }));
  return planted;
}
