/** The programs that steps call besides the languages: Make, Octave and their like, and the user's Stata or MATLAB. */
import { basename, dirname, join, resolve } from "node:path";
import { findProgram, infoOf, traceLinks } from "../../../core/sandbox/paths.ts";
import { SANDBOX_PATH } from "../../../core/sandbox/sandbox.ts";
import { InputError } from "../../../core/system/errors.ts";
import { shellWord } from "../../../core/system/shell-word.ts";
import { type Builder, combined, type Piece } from "./builder.ts";
import { condaPrefix } from "./conda.ts";
import { failureIn } from "./failures.ts";
import { PROGRAMS } from "./names.ts";
import type { Plan } from "./plan.ts";
import type { Files } from "./stand-ins.ts";

const OCTAVE_AS_MATLAB = `#!/bin/sh
while [ $# -gt 0 ]; do
  case $1 in -batch | -r) exec octave --no-gui --quiet --eval "$2" ;; -sd) cd "$2" || exit; shift ;; esac
  shift
done
exec octave --no-gui --quiet
`;

/** One that cannot be had stops only the steps that call it. `built` is what the languages brought. */
export async function programsFor(builder: Builder, plan: Plan, built: Piece): Promise<{ piece: Piece; files: Files }> {
  const folders = built.path.flatMap((folder) =>
    built.mounts.filter(({ target }) => folder.startsWith(`${target}/`)).map(({ source, target }) =>
      source + folder.slice(target.length)
    )
  );
  const searchPath = [...folders, ...builder.seesMachine ? [SANDBOX_PATH] : []].join(":");
  const pieces: Partial<Piece>[] = [];
  for (const program of plan.programs.filter((name) => !findProgram(name, "/", searchPath))) {
    const name = PROGRAMS.get(program)!;
    pieces.push(
      await condaPrefix(builder, [{ name }]).then(
        (prefix) => ({ ...prefix, packages: { [name]: prefix.packages[name]! } }),
        (error) => ({
          lacks: [{
            part: "programs",
            name: program,
            reason: `${program} is not installed. ${failureIn(error).message}`,
          }],
        }),
      ),
    );
  }
  const files: Files = {};
  const grant = (option: string, given: string, names: string[]): void => {
    const { real } = traceLinks(builder.tools.find(given) ?? resolve(given));
    const folder = basename(dirname(real)) === "bin" ? dirname(dirname(real)) : dirname(real);
    const mounts = builder.tools.shown(folder);
    if (!findProgram(real, "/")) {
      throw new InputError(`${option} ${given} is not a program. Give the path of the one that you start.`);
    }
    if (mounts.length === 0 && !folder.startsWith("/usr")) {
      throw new InputError(
        `${option} ${given} would show your home folder to the package. Give the program in its own folder.`,
      );
    }
    pieces.push({
      mounts,
      notes: [`Steps could read ${basename(folder)}, the folder of the program that ${option} names.`],
    });
    for (const name of names) files[`bin/${name}`] = `#!/bin/sh\nexec ${shellWord(real)} "$@"\n`;
  };
  if (plan.stata) {
    grant("--stata", plan.stata, ["stata", "stata-mp", "stata-se", "statamp", "StataMP", "StataSE"]);
    const ado = join(builder.options.caller.HOME ?? "/", "ado");
    const S_ADO = "BASE;SITE;.;PERSONAL;PLUS;/tools/ado/personal;/tools/ado/plus";
    if (infoOf(ado)) pieces.push({ mounts: [{ source: ado, target: "/tools/ado" }], variables: { S_ADO } });
  }
  if (plan.matlab) grant("--matlab", plan.matlab, ["matlab"]);
  else if (plan.octaveForMatlab && plan.programs.includes("octave")) {
    files["bin/matlab"] = OCTAVE_AS_MATLAB;
    pieces.push({ notes: ["Octave stood in for MATLAB. A failure or a difference may come from that."] });
  }
  return { piece: combined(...pieces), files };
}
