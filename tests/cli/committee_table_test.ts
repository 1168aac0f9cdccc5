import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { zipOf } from "../core/package/fixtures.ts";
import { chair } from "../support/batch.ts";
import { SNAILS, under, WAGES } from "../support/rounds.ts";

const QUICK = ["--rules-only", "--only", "licence"];
const NOTE = 'Jürgen prüft die Daten; "später"\nzweite Zeile für Müller';
const utf16 = (text) => new Uint8Array(Uint16Array.from(`\uFEFF${text}`, (unit) => unit.charCodeAt(0)).buffer);
const latin1 = (text) => Uint8Array.from(text, (unit) => unit.charCodeAt(0));

Deno.test("a batch replaces neither its list nor a table that is not its own", async () => {
  using user = chair({
    ...under("r1/pkg", SNAILS),
    "r1/committee.csv": "id,path\n1,pkg\n",
    "r2/committee.csv": "name,email\n",
  });
  Deno.symlinkSync("r1/committee.csv", user.path("list.csv"));
  for (const list of ["r1/committee.csv", "list.csv"]) {
    await assert.rejects(user.batch(list, "-o", "r1", ...QUICK), /exited 2.*is the list/s);
  }
  await assert.rejects(user.batch("r1/committee.csv", "-o", "r2", ...QUICK), /not a batch's table/);
  assert.deepEqual(["r1", "r2"].map((folder) => Deno.readTextFileSync(user.path(folder, "committee.csv"))), [
    "id,path\n1,pkg\n",
    "name,email\n",
  ]);
});

Deno.test("a chair's columns survive rounds, however a spreadsheet sorted and saved them", async () => {
  using user = chair({ ...under("subs/007", SNAILS), ...under("subs/1-2", WAGES), ...under("subs/c", WAGES) });
  const batch = (...more) => user.batch("subs", "-o", "out", ...QUICK, ...more);
  const chairs = (folder = "out") => user.table(folder).map((row) => [row.id, row.Reviewer, row.Score]);
  const expected = [["1-2", "Ada", "-1,5"], ["007", NOTE, "+1"], ["c", "Bo", ""]];
  await batch();
  const [header, ...rows] = parse(Deno.readTextFileSync(user.path("out/committee.csv")), { bom: true });
  const edited = [
    [header[0], "Reviewer", ...header.slice(1), "Score"],
    ...rows.map((row, at) => [["02-Jan", "7", "c"][at], expected[at][1], ...row.slice(1), expected[at][2]]).reverse(),
  ];
  for (const [delimiter, encode] of [[",", (text) => `\uFEFF${text}`], [";", latin1], ["\t", utf16]]) {
    const lines = edited.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter));
    user.write("out/committee.csv", encode(lines.join("\r\n")));
    await batch();
    assert.deepEqual(chairs(), expected, delimiter);
    assert.equal(Object.keys(user.table("out")[0])[1], "Reviewer");
  }
  Deno.removeSync(user.path("subs/c"), { recursive: true });
  await batch();
  assert.deepEqual([chairs(), user.table("out")[2].status], [expected, "unlisted"]);
  await batch("-o", "next");
  assert.deepEqual(chairs("next"), expected, "a new folder starts with the last round's");
  await user.batch("-o", "out", "--purge");
  assert.deepEqual([chairs(), Object.keys(user.table("out")[0])], [expected, ["id", "Reviewer", "Score"]]);
});

Deno.test("terminal escapes in a list never reach the table", async () => {
  using user = chair({
    ...under("pkg", SNAILS),
    "list.csv": "id,title,path\n1,\x1b[31mSnails\x1b[0m\x1b]0;x\x07\x08,pkg\n",
  });
  await user.batch("list.csv", "-o", "out", ...QUICK);
  assert.equal(user.table("out")[0].title, "Snails");
});

Deno.test("two archives of one name are two rows, and a notice says so", async () => {
  using user = chair({ "subs/b.zip": await zipOf(SNAILS), "subs/b.tar.gz": "another team's" });
  assert.match(
    (await user.run("batch", "subs", "-o", "out", ...QUICK)).stderr,
    /row of its own.*b\.tar\.gz and b\.zip/,
  );
  assert.deepEqual(user.table("out").map(({ id, status }) => [id, status]), [["b.tar.gz", "failed"], [
    "b.zip",
    "checked",
  ]]);
});

Deno.test("a README that cannot be read is a gap, which misses the gate and is told to the authors", async () => {
  const oldWord = new Uint8Array([0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1, 0, 0]);
  using user = chair({ "subs/a/README.doc": oldWord, "subs/a/fit.py": "print(1)\n" });
  const args = ["batch", "subs", "-o", "out", "--rules-only", "--only", "run-instructions", "--fail-on", "required"];
  assert.equal((await user.spawn(args).output()).code, 1);
  const [{ gaps, message }] = user.table("out");
  assert.match(gaps, /^README.doc .*old .doc format/);
  assert.match(message, /in what it could judge.*could not read everything:\sREADME.doc/s);
});

Deno.test("a message that the chair edited is kept beside the new one", async () => {
  using user = chair({ ...under("subs/a", SNAILS), ...under("subs/b", WAGES) });
  const batch = () => user.batch("subs", "-o", "out", ...QUICK);
  await batch();
  const [{ message }] = user.table("out");
  const table = Deno.readTextFileSync(user.path("out/committee.csv"));
  user.write("out/committee.csv", table.replace("Dear authors", "Dear Ada").replace(/(?<!\r)\n/g, "\r\n"));
  for (let round = 0; round < 2; round++) {
    await batch();
    const [a, b] = user.table("out");
    assert.deepEqual([a.message, a.edited_message, b.edited_message], [message, message.replace("authors", "Ada"), ""]);
  }
});
