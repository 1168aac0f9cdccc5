import { Buffer } from "node:buffer";
import { changing } from "./breaking.ts";
import type { Edits, Files } from "./files.ts";
import type { Mutation, Wrapping } from "./mutation.ts";
import { toRestructuredText } from "./restructured-text.ts";

const WRAPPINGS: Record<Wrapping, string> = {
  "wrapper-folder": "Moves everything into one folder",
  "zip": "Packs it as a zip archive",
  "tar.gz": "Packs it as a gzipped tar archive, inside one folder",
  "zip-in-folder": "Leaves a folder that holds only a zip archive of it",
};

/** None may change a verdict. */
export const HARMLESS: Mutation[] = [
  ...Object.entries(WRAPPINGS).map(([id, description]) => ({
    id,
    description,
    wrapping: id as Wrapping,
    edit: () => ({}),
  })),
  {
    id: "crlf",
    description: "Ends every line of text with CRLF",
    edit: (files) =>
      changing(files.texts.filter(({ text }) => !isPointer(text)), (text) => text.replace(/\r?\n/g, "\r\n")),
  },
  {
    id: "byte-order-marks",
    description: "Starts documents and tables with a byte order mark",
    edit(files) {
      const tables = files.texts.filter(({ path, text }) => /\.[ct]sv$/i.test(path) && !isPointer(text));
      return changing([...files.documents, ...tables], (text) => text.replace(/^\uFEFF?/, "\uFEFF"));
    },
  },
  {
    id: "utf-16",
    description: "Saves the README and requirements files as UTF-16",
    edit(files) {
      const chosen = files.texts.filter((file) => file === files.readme || /requirements\.txt$/.test(file.path));
      const encoded = chosen.map((
        { path, text },
      ) => [path, Buffer.from(text.replace(/^\uFEFF?/, "\uFEFF"), "utf16le")]);
      return chosen.length > 0 ? Object.fromEntries(encoded) : undefined;
    },
  },
  {
    id: "restructured-text",
    description: "Rewrites a Markdown README as reStructuredText",
    edit: (files) => renaming(files, /^readme\.md$/i, "README.rst", toRestructuredText),
  },
  {
    id: "readme-as-txt",
    description: "Renames README.md to Readme.txt",
    edit: (files) => renaming(files, /^readme\.md$/i, "Readme.txt"),
  },
  {
    id: "licence-as-copying",
    description: "Renames the licence file to COPYING",
    edit: (files) => renaming(files, /^licen[cs]e(?:\.md|\.txt)?$/i, "COPYING"),
  },
  {
    id: "desktop-litter",
    description: "Adds what macOS and Windows leave in a folder",
    edit: () => ({
      ".DS_Store": Uint8Array.of(0, 0, 0, 1, 0x42, 0x75, 0x64, 0x31),
      "__MACOSX/._README.md": Uint8Array.of(0, 5, 0x16, 7, 0, 2, 0, 0),
      "Thumbs.db": Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1),
      "desktop.ini": "[.ShellClassInfo]\r\nIconResource=C:\\Windows\\System32\\shell32.dll,4\r\n",
    }),
  },
  {
    id: "commented-home-path",
    description: "Adds a comment with a home folder to a script of the workflow",
    edit(files) {
      const script = files.workflowScript(/\.(?:py|r|sh|jl)$/i);
      return script && { [script.path]: `${script.text}\n# "/home/kestrel/paper/out.csv"\n` };
    },
  },
];

/** Git LFS defines its pointers byte for byte. */
function isPointer(text: string): boolean {
  return text.startsWith("version https://git-lfs");
}

/** Undefined if anything names the file, as that reference would break. */
function renaming(files: Files, from: RegExp, to: string, convert = (text: string) => text): Edits | undefined {
  const file = files.texts.find(({ path }) => from.test(path));
  if (!file || files.mentioning(file.path).length > 0 || files.entries.some(({ path }) => path === to)) {
    return undefined;
  }
  return from.test("README.md") && file.text.includes(file.path)
    ? undefined
    : { [file.path]: null, [to]: convert(file.text) };
}
