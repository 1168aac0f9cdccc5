import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { PROJECT, workplace } from "./support/command-line.ts";

const read = (path) => Deno.readTextFileSync(path);

Deno.test("the catalogue in the manual is the one that the command writes", async () => {
  using user = workplace();
  assert.equal(
    read(join(PROJECT, "docs/catalogue.md")),
    (await user.run("criteria", "list", "--pack", "all", "--format", "markdown")).stdout,
  );
});

Deno.test("every link within the manual leads to a file, and to a heading in it", () => {
  const pages = [
    join(PROJECT, "README.md"),
    ...readdirSync(join(PROJECT, "docs")).filter((name) => name.endsWith(".md")).map((name) =>
      join(PROJECT, "docs", name)
    ),
  ];
  const anchorsOf = (path) =>
    read(path).match(/(?<=^#+ ).*/gm).map((heading) =>
      heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    }).map(([link]) => `${page} ${link}`)
  );
  assert.deepEqual(broken, []);
});
