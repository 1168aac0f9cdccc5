import { dirname, join } from "node:path";

/** A temporary folder that goes away with its `using` block. A name that ends in a slash is an empty folder. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "reprojury-test-" }));
  const folder = {
    root,
    path: (...names: string[]) => join(root, ...names),
    write(name: string, content: string | Uint8Array) {
      if (name.endsWith("/")) return Deno.mkdirSync(join(root, name), { recursive: true });
      Deno.mkdirSync(dirname(join(root, name)), { recursive: true });
      Deno.writeFileSync(join(root, name), typeof content === "string" ? new TextEncoder().encode(content) : content);
    },
    /** Whether any file at the top of the folder, such as a store or its log, holds these bytes. */
    holds: (text: string) =>
      [...Deno.readDirSync(root)].some(({ name, isFile }) =>
        isFile && new TextDecoder("latin1").decode(Deno.readFileSync(join(root, name))).includes(text)
      ),
    [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }),
  };
  for (const [name, content] of Object.entries(files)) folder.write(name, content);
  return folder;
}
