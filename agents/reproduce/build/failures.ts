/** What installers print when they fail, in plain words. Whether it is the package's fault depends on the route. */
import { listOf } from "../../../core/system/words.ts";
import { normalName } from "../../../criteria/facts/dependencies/declared.ts";
import type { BuildFailure } from "./types.ts";

export class BuildError extends Error {
  override name = "BuildError";

  constructor(readonly failure: BuildFailure) {
    super(failure.message);
  }
}

/** For `catch`. Any other error is passed on. */
export function failureIn(error: unknown): BuildFailure {
  if (error instanceof BuildError) return error.failure;
  throw error;
}

export function noTool(message: string, fix: string): BuildError {
  return new BuildError({ kind: "no-tool", fault: "machine", message, fix });
}

const UNREACHABLE =
  /Failed to (?:fetch|download)(?! and build)|error sending request|could not be queried|Request failed after|status (?:client|server) error|Download error|Multiple errors occurred|Unable to retrieve repodata|not loaded!|NewConnectionError|ProxyError|Could not fetch URL|^reprojury: unreachable|could not download|RequestError|could not find subdir/im;

export function isUnreachable(output: string): boolean {
  return UNREACHABLE.test(output);
}

export function unreachable(registries: readonly string[]): BuildFailure {
  return {
    kind: "unreachable",
    fault: "machine",
    message: `The registry at ${
      listOf(registries.map((address) => new URL(address).host))
    } could not be reached, or refused us.`,
    fix: "Check the network, and the mirror that your own tools are set to.",
  };
}

function flat(output: string): string {
  return output.slice(-20_000).replace(/[\s│├└╰─▶×]+/g, " ");
}

function all(text: string, pattern: RegExp): string[] {
  return [...new Set([...text.matchAll(pattern)].map((match) => match.slice(1).find(Boolean)!))];
}

export function failed(what: string, names?: string[]): BuildFailure {
  return {
    kind: "build-error",
    fault: "unknown",
    message: `${what} could not be built.`,
    fix: "See the installer's log: a compiler or a system library may be absent here.",
    names,
  };
}

export function notFound(
  wanted: readonly string[],
  registry: string,
  names: string[],
  fault: BuildFailure["fault"],
): BuildFailure {
  return {
    kind: "not-found",
    fault,
    message: `${registry} does not have ${listOf(wanted)}.`,
    fix: "Correct the name or the version, or say where to get it.",
    names,
  };
}

const PIN_FIX = "Pin the versions that gave the results, as `pip freeze` lists them in a working environment.";

/** For uv, and for the pip of an old Python or a conda environment. */
export function pythonFailure(output: string): BuildFailure {
  const text = flat(output);
  const nameOf = (requirement: string): string => normalName(/^[\w.-]*/.exec(requirement)![0]);
  const [unbuilt] = all(text, /Failed to (?:download and )?build `?([\w.-]+)|Failed building wheel for ([\w.-]+)/g);
  if (unbuilt) return failed(`${unbuilt}, which has no wheel for this Python,`, [nameOf(unbuilt)]);
  const cause = /(?:Because|The conflict is caused by:) (.{1,3000}?)(?: hint:| To fix this|$)/.exec(text)?.[1] ?? "";
  const subject = "([\\w.-]{1,80})(?:[=<>~!{[]\\S{0,200})?";
  const find = (pattern: string): string[] => all(cause, new RegExp(pattern, "g"));
  const binary = find(`(?:^| )${subject} ha(?:s|ve) no (?:usable wheels|wheels with a matching Python)`);
  if (binary.length > 0 || /no usable wheels|matching Python/.test(cause)) {
    const names = binary.length > 0 ? binary : all(text, /Wheels are required for `([\w.-]+)/g);
    const message = `${listOf(names)} has no wheel for this Python in the version that is asked for.`;
    return {
      kind: "no-binary",
      fault: "unknown",
      message,
      fix: "Say which version of Python the package is for.",
      names,
    };
  }
  const foreign = find(`(?:^| )${subject} ha(?:s|ve) no wheels with a matching platform`);
  if (foreign.length > 0) {
    const message = `${listOf(foreign)} is not made for this system.`;
    return {
      kind: "other-system",
      fault: "machine",
      message,
      fix: "Mark its line with the system that it is for.",
      names: foreign,
    };
  }
  const absent = find(
    `(?:^| )${subject} was not found in the package registry|there is no version of ([\\w.-]+==[\\w.*+!]+)`,
  );
  if (absent.length > 0) return notFound(absent, "The Python registry", absent.map(nameOf), "package");
  // pip does not tell a release that is absent from one that is for another Python.
  const [unmatched] = all(text, /No matching distribution found for (\S+)/g);
  if (unmatched) {
    return notFound([`${unmatched} for this Python`], "The Python registry", [nameOf(unmatched)], "unknown");
  }
  // A release may be out of reach in many ways, of which only a clash of versions is the authors' doing.
  const isClash = /depends on|requires Python|(?:you require|user requested) \S+ and \S+[=<>]/i.test(cause) &&
    !/invalid|yanked|unavailable|published after|exclude.newer|upload date/.test(cause);
  if (!isClash) {
    const names = find("(?:you require|user requested) ([\\w.-]+)").map(nameOf);
    return names.length > 0
      ? notFound([`a usable release of ${listOf(names)}`], "The Python registry", names, "unknown")
      : failed("The Python environment");
  }
  const required = all(cause, /(?:you require|user requested) (\S+(?: and [\w.-]+[=<>~!]\S+)?)/g).flatMap((each) =>
    each.split(" and ")
  );
  const reason = cause.split(/ And because | Because /).map((clause) => clause.split(", we can conclude", 1)[0]).join(
    ", and ",
  )
    .replace(/you require|The user requested/g, "the package asks for");
  return {
    kind: "conflict",
    fault: "package",
    message: `The versions cannot all be met: ${reason.slice(0, 400).trim()}.`,
    fix: PIN_FIX,
    names: [...new Set([...required, ...find("([\\w.-]{1,80})[=<>~!]=?\\d")].map(nameOf))].filter((name) =>
      name !== "python"
    ),
  };
}

/** For micromamba and pixi. A channel drops old builds, and authors often had another, so an absence proves nothing. */
export function condaFailure(output: string, specs: readonly { name: string; spec?: string }[]): BuildFailure {
  const text = flat(output);
  const shown = (names: string[]): string[] =>
    names.map((name) => name + (specs.find((each) => each.name === name)?.spec ?? ""));
  const asked = (names: string[]): string[] => names.filter((name) => specs.some((each) => each.name === name));
  const absent = asked(
    all(
      text,
      / ([\w.-]{1,80}) (?:[^\sa-z]\S{0,60} (?:\S{1,60} )?)?does not exist \(perhaps|No candidates were found for ([\w.-]+)/g,
    ),
  );
  if (absent.length > 0) return notFound(shown(absent), "conda-forge", absent, "unknown");
  if (!/Could not solve|Cannot solve/.test(text)) return failed("The conda environment");
  const names = asked(
    all(
      text,
      / ([\w.-]{1,80}) (?:[^\sa-z]\S{0,60} (?:\S{1,60} )?)?(?:is (?:not installable|installable|requested)|cannot be installed|can be installed with)/g,
    ),
  );
  const pinned = names.filter((name) => specs.some((each) => each.name === name && each.spec));
  return {
    kind: "conflict",
    fault: pinned.length > 1 && pinned.length === names.length ? "package" : "unknown",
    message: `conda-forge has no builds of ${listOf(shown(names)) || "these packages"} that go together.`,
    fix: "Pin the versions that gave the results, as `conda env export --no-builds` lists them.",
    names,
  };
}
