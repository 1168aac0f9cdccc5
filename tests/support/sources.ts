import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { PROJECT } from "./command-line.ts";

/** The modules of one of the project's folders, by their path in the project. */
export function sourcesOf(layer) {
  if (layer.endsWith(".ts")) return [layer];
  const names = readdirSync(join(PROJECT, layer), { recursive: true, encoding: "utf8" });
  return names.filter((name) => /\.tsx?$/.test(name)).map((name) => [layer, ...name.split(sep)].join("/"));
}
