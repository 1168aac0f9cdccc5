import { dirname, join, relative } from "node:path";
import process from "node:process";
import { messageOf } from "../system/errors.ts";
import type { ProcessOutcome } from "./bounded-process.ts";
import { kernelLimits, type ResourceBounds } from "./bounds.ts";
import { SYSTEM_FOLDERS } from "./installation.ts";
import { entriesOf, findProgram, infoOf, isWithin, textStartOf, upwardsFrom } from "./paths.ts";
import type { Mount } from "./sandbox.ts";
import { FileView } from "./view.ts";

export type Bubblewrap = { path: string } | { problem: string; remedy: string };

/** Root keeps its capabilities unless they are dropped, and could then unmount what hides the checks. */
const ISOLATION = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"];

const PRLIMIT = "/usr/bin/prlimit";

const APPARMOR_SWITCH = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
const APPARMOR_REMEDY = `On Ubuntu 24.04, allow it with the AppArmor profile that Ubuntu ships:
  sudo apt install apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict`;
/** AppArmor lets the namespace be made, and then refuses the first use of it. */
const AS_UNDER_APPARMOR = /setting up uid map: Permission denied|Failed RTM_NEW(?:ADDR|LINK)/;

/** Finds bubblewrap and tries it: containers and AppArmor often forbid the namespaces that it needs. */
export async function findBubblewrap(searchPath: string | undefined): Promise<Bubblewrap> {
  if (Deno.build.os !== "linux") {
    return { problem: "bubblewrap exists only on Linux", remedy: "Use a Linux virtual machine, or WSL 2 on Windows." };
  }
  const path = findProgram("bwrap", "/", searchPath);
  if (!path) {
    return { problem: "bubblewrap is not installed", remedy: "Install it, as with `sudo apt install bubblewrap`." };
  }
  let refusal: string;
  try {
    const args = [...bubblewrapArguments(systemView(), { folder: "/", network: false }), "/bin/sh", "-c", ":"];
    const { success, stderr } = await new Deno.Command(path, { args, stdin: "null", clearEnv: true }).output();
    if (success) return { path };
    refusal = new TextDecoder().decode(stderr).trim();
  } catch (error) {
    refusal = messageOf(error);
  }
  const isRestricted = textStartOf(APPARMOR_SWITCH).trim() === "1" && Deno.uid() !== 0;
  if (isRestricted || AS_UNDER_APPARMOR.test(refusal)) {
    const problem = `AppArmor ${isRestricted ? "stops" : "seems to stop"} bubblewrap here (${refusal})`;
    return { problem, remedy: APPARMOR_REMEDY };
  }
  return {
    problem: `bubblewrap cannot start here (${refusal})`,
    remedy: "Allow user namespaces, which containers forbid by default.",
  };
}

export function systemView(): FileView {
  const view = new FileView();
  view.rules.set("/tmp", "scratch");
  for (const folder of SYSTEM_FOLDERS) view.show(folder);
  return view;
}

/** What other users may not read under /etc, such as password hashes. Root owns it, and needs no capability for it. */
export function rootOnlyFiles(folder = "/etc"): string[] {
  return entriesOf(folder).filter(({ isSymlink }) => !isSymlink).flatMap(({ name, isDirectory }) => {
    const path = join(folder, name);
    const info = infoOf(path);
    if (!info || info.mode! & 0o004) return isDirectory ? rootOnlyFiles(path) : [];
    // Without its capabilities, root is refused another user's files like anyone else.
    if (info.uid !== 0 && ![Deno.gid(), ...process.getgroups!()].includes(info.gid)) return [];
    return (isDirectory ? entriesOf(path).length : info.size) > 0 ? path : [];
  });
}

/** Why the sandbox did not start, if it did not. */
export function refusalIn({ exitCode, stderr }: ProcessOutcome): string | undefined {
  return [1, 126, 127].includes(exitCode) ? /^(?:bwrap|prlimit): (.*)\n$/.exec(stderr.tail)?.[1] : undefined;
}

interface Layout {
  /** This and `home` exist, if only as empty folders. */
  folder: string;
  home?: string;
  network: boolean;
  /** On top of the view. */
  mounts?: readonly Mount[];
  bounds?: ResourceBounds;
}

/** The options that build `view`. The command follows them. */
export function bubblewrapArguments(
  view: FileView,
  { folder, home, network, mounts = [], bounds }: Layout,
): string[] {
  const args = [...ISOLATION, ...network ? ["--share-net"] : [], "--proc", "/proc", "--dev", "/dev"];
  const sealed = ["/"];
  const mounted = new Set<string>();
  const mount = (path: string, ...options: string[]): void => {
    if (!mounted.has(path)) args.push(...options, path);
    mounted.add(path);
  };
  const cover = (path: string): void => {
    if (!mounted.has(path)) sealed.push(path);
    mount(path, "--tmpfs");
  };
  // The folders that lead to a mount in /tmp look like the host's, so a write to one must fail, and not vanish.
  const sealApproach = (path: string): void => {
    const top = join("/tmp", relative("/tmp", path).split("/")[0]!);
    if (isWithin(path, "/tmp") && top !== "/tmp" && view.accessTo(top) === "scratch") cover(top);
  };

  for (const [path, access] of view.effectiveRules()) {
    if (access === "scratch") {
      sealApproach(dirname(path));
      mount(path, "--tmpfs");
    } else if (access === "hidden") {
      const info = infoOf(path);
      // A mount point cannot be renamed, so a hidden file cannot be moved to where the next run would not look.
      const movable = upwardsFrom(dirname(path)).filter((above) => view.accessTo(above) === "write");
      for (const above of movable.reverse()) mount(above, "--bind", above);
      if (info?.isDirectory) cover(path);
      // Devices cannot be opened through a plain mount, so reading this fails and does not just find nothing.
      else if (info) mount(path, "--ro-bind", "/dev/null");
    } else {
      sealApproach(dirname(path));
      mount(path, access === "read" ? "--ro-bind-try" : isWithin(path, "/dev") ? "--dev-bind" : "--bind", path);
    }
  }
  for (const path of [folder, home ?? folder].filter((path) => !view.shows(path))) {
    sealApproach(path);
    args.push("--dir", path);
  }
  for (const { source, target, writable } of mounts.toSorted((a, b) => a.target.length - b.target.length)) {
    args.push(writable ? "--bind" : "--ro-bind", source, target);
  }
  for (const { path, target } of view.missingLinks()) args.push("--symlink", target, path);
  const limits = bounds && infoOf(PRLIMIT) ? [PRLIMIT, ...kernelLimits(bounds).map((limit) => `--${limit}`), "--"] : [];
  return [
    ...args,
    ...sealed.flatMap((path) => ["--remount-ro", path]),
    "--chdir",
    folder,
    "--",
    ...limits,
  ];
}
