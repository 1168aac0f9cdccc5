import type { Source } from "../code/source.ts";
import type { Facts } from "../facts.ts";
import { isTest } from "../tree.ts";
import { isSetup } from "../code/invocation.ts";

const SCRIPTED = /^(?:Python|R|Stata|MATLAB|Julia|JavaScript|shell|batch|SAS|SPSS|Snakemake|Nextflow)$/;
/** Calls that a library makes at its top level, without doing any work. */
const PREAMBLE =
  /^(?:library|require|source|include|c|list|dict|set|re\.compile|logging\..*|sys\.path\..*|os\.path\..*|warnings\..*|set(?:Class|Generic|Method)|.*namedtuple|.*\.(?:use|register\w*))$/;

/** Whether running the file does something, as opposed to defining functions for others. */
export function isScript(source: Source): boolean {
  const { language, entry, calls, commands, lines, definitions } = source;
  if (!SCRIPTED.test(language)) {
    return lines.some((line) => /\b(?:void|int|fn|func) main\s*\(|^\s*program \w/i.test(line));
  }
  if (/^(?:ado|doh|mata)$/.test(entry.ending) || /^__init__|^conf\./.test(entry.name)) return false;
  if (language === "MATLAB") {
    return !/^\s*(?:function|classdef)\b/.test(lines.find((line) => /^\s*[^%\s]/.test(line)) ?? "function");
  }
  if (language === "Python" && lines.some((line) => /^if __name__/.test(line))) return true;
  const atTop = calls.filter(({ scope }) => !scope);
  if (atTop.some(({ name }) => name === "main")) return true;
  // A file that defines nothing and only runs others is a driver.
  if (definitions.length === 0 && atTop.filter(({ name }) => /^(?:source|include)$/.test(name)).length > 1) {
    return language === "R" || !lines.some((line) => /^\s*module\b/.test(line));
  }
  const work = atTop.filter(({ name }) => !PREAMBLE.test(name)).length + commands.length;
  return work > (definitions.length > 0 ? 2 : 0);
}

/** The scripts that nothing else calls, in the order of their names: each has to be started by hand. */
export function entryPoints({ code, graph }: Facts): Source[] {
  return code.sources
    .filter((source) =>
      isScript(source) && !isTest(source.entry) && !isSetup(source.entry.name) &&
      graph.callersOf(source.entry).every(isTest)
    )
    .sort((a, b) => a.entry.path < b.entry.path ? -1 : 1);
}
