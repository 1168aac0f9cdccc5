export type Environment = Readonly<Record<string, string>>;

/** What programs need in order to start, and what tells a version manager which interpreter is meant. */
export const MINIMAL_VARIABLES: readonly string[] =
  "PATH HOME USERPROFILE TMPDIR TEMP TMP SYSTEMROOT WINDIR PYENV_VERSION".split(" ");
/** Shorter values, such as `1` or `true`, occur in any text. */
const MIN_SECRET_LENGTH = 6;

/** `NAME`, `PREFIX_*` or `*`. */
function grantsVariable(granted: readonly string[], name: string): boolean {
  return granted.some((grant) => grant.endsWith("*") ? name.startsWith(grant.slice(0, -1)) : name === grant);
}

export function agentEnvironment(caller: Environment, granted: readonly string[]): Record<string, string> {
  return Object.fromEntries(
    Object.entries(caller).filter(([name]) => isMinimal(name) || grantsVariable(granted, name)),
  );
}

/** The values that an agent was trusted with, longest first. Paths are left out: they are in every stack trace. */
export function grantedValues(caller: Environment, granted: readonly string[]): string[] {
  return Object.entries(caller)
    .filter(([name, value]) => grantsVariable(granted, name) && !isMinimal(name) && !/^\/[\w./-]*$/.test(value))
    .map(([, value]) => value)
    .filter((value) => value.length >= MIN_SECRET_LENGTH)
    .sort((a, b) => b.length - a.length);
}

/**
 * The granted variables that choose how an agent behaves. Keys are left out, as a new key makes no new agent. So is
 * most of what a bare `*` passes on, which differs from one terminal to the next.
 */
export function grantedSettings(caller: Environment, granted: readonly string[]): Record<string, string> {
  const named = granted.filter((grant) => grant !== "*");
  return Object.fromEntries(
    Object.entries(agentEnvironment(caller, granted)).filter(([name]) =>
      !/(?:KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)(?:_|$)/i.test(name) &&
      (grantsVariable(named, name) || /MODEL/i.test(name))
    ),
  );
}

function isMinimal(name: string): boolean {
  return MINIMAL_VARIABLES.includes(Deno.build.os === "windows" ? name.toUpperCase() : name);
}
