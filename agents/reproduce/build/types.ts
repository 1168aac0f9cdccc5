/** What goes into the build of a package's environment, and what comes out. */
import type { Sandbox } from "../../../core/sandbox/sandbox.ts";

/** What gets routes of its own. `programs` are the others that steps call, such as Make, Octave and pandoc. */
export type Part = "Python" | "R" | "Julia" | "programs";

/** From the package's root. */
export interface Where {
  path?: string;
  line?: number;
}

/** A library or program, by its name in its registry. */
export interface Wanted extends Where {
  name: string;
  /** What follows the name in its installer's syntax: `[extra]>=1.2; marker` for pip, `=1.2=build` for conda, `1.2` for R. */
  spec?: string;
}

/** Something that the environment goes without. A step that fails for want of it is not the package's fault. */
export interface Lack extends Where {
  part: Part;
  name: string;
  /** A sentence. */
  reason: string;
}

export interface BuildFailure extends Where {
  kind:
    | "conflict"
    | "not-found"
    | "broken-manifest"
    | "other-system"
    | "no-binary"
    | "build-error"
    | "unreachable"
    | "refused-host"
    | "no-tool"
    | "limit";
  /** `machine` covers the network, the registries and absent tools. */
  fault: "package" | "machine" | "unknown";
  message: string;
  fix: string;
  /** The packages that the installer names. */
  names?: string[];
  /** The end of what the installer printed. */
  log?: string;
}

export interface BuildRepair extends Where {
  kind: "missing-package" | "dated-versions";
  message: string;
  fix: string;
}

export type RouteName = "image" | "lock" | "pins" | "dated" | "installed" | "today";

export interface Attempt {
  part: Part;
  route: RouteName;
  /** Such as "the versions in uv.lock". */
  description: string;
  /** Absent for the one that served. */
  failure?: BuildFailure;
}

/** A folder of this machine that steps see at `target`. It must be read-only. */
export interface EnvironmentMount {
  source: string;
  target: string;
}

export interface BuiltEnvironment {
  /** The least faithful route that any part took, or `none` where nothing had to be built. */
  route: RouteName | "none";
  /** Such as "Python 3.9.18 with the versions in uv.lock; R 4.2.2 as installed". */
  description: string;
  /** Installed versions by name, the languages included. */
  packages: Record<string, string>;
  mounts: EnvironmentMount[];
  /** Folders that go before the system's on the PATH. */
  path: string[];
  variables: Record<string, string>;
  /** For a package with notebooks: a Python, apart from the authors', that has nbclient, nbformat and nbconvert. */
  notebookPython?: string;
  lacks: Lack[];
  /** Sentences for the report, such as that Octave stands in for MATLAB. */
  notes: string[];
  /** For the route `image`: steps run in this one. */
  sandbox?: Sandbox;
  /** Nothing had to be installed. */
  wasCached: boolean;
}

export type BuildResult =
  & {
    attempts: Attempt[];
    /** What stops an install as documented, where that is the package's fault. A later route may have served. */
    documentedFailure?: BuildFailure;
    /** One for each part that left the documented route because of such a fault. */
    repairs: BuildRepair[];
  }
  & ({ environment: BuiltEnvironment; failure?: undefined } | { environment?: undefined; failure: BuildFailure });
