import { zipMembers } from "../../../core/package/archives/zip.ts";
import { bytesOf } from "../../../core/package/bytes.ts";

const packed = Deno.readFileSync(new URL("../../fixtures/sensitive/planted.bin", import.meta.url)).reverse();
const members = {};
for await (const member of zipMembers(bytesOf(packed))) members[member.name] = member.content();
const tokens = JSON.parse(new TextDecoder().decode(members["tokens.json"]));

/** Tables and documents from their real writers, by name. Each table has `name`, `age`, `email` and `income`. */
export const PLANTED = Object.entries(tokens).map(([name, tokens]) => ({ name, bytes: members[name], tokens }));
