import { ROOT } from "../../dry-run/machine.ts";
import { baseName, wordSet } from "../../../../core/package/names.ts";
import { folderOf, foldersUpFrom, isAbsolute, joinPath, relativePath, stemOf, UNKNOWN as ANY } from "../../paths.ts";
import type { Entry } from "../../tree.ts";
import { keysByWord } from "../../words.ts";
import type { Evaluator } from "../evaluator.ts";
import { absolutePathOf } from "../scripts.ts";
// Mostly the names that Pygments and Octave know.
import FUNCTIONS from "./functions.txt" with { type: "text" };
import type { MatlabPackage } from "./package.ts";
import type { MatlabName } from "./parser.ts";

/** The functions of MATLAB, its commoner toolboxes and Octave. There are many more, so a name that it lacks proves nothing. */
const KNOWN = wordSet(FUNCTIONS);
/** Octave has these and MATLAB does not, so authors who use MATLAB had them from a file of their own. */
const OCTAVE_ONLY = wordSet(`
  vec vech columns rows printf puts fputs fdisp fflush postpad prepad sumsq meansq ifelse nthargout print_usage isargout
  ostrsplit substr toupper tolower is_function_handle isbool cbrt lgamma commutation_matrix duplication_matrix`);
/** How the functions of well-known free toolboxes start. */
const OTHERS =
  /^(?:spm|ft|pop|eeg|cvx|vl|bst|mne|mrst|m|circ|cosmo|nii|dynare|stoch|bml|gp|sdp|mosek|gurobi|cplex|knitro|cdt|tt)_|_nii$|^export_fig$|^(?:Screen|Kb|Psych|cb2|fund?ef|fun(?:eval|bas|node|fit)|qnw|gridmake|sdp|optimize|dynare|eeglab|topoplot)/;
/** `name>replacement`, by the release that removed it. */
const REMOVED = new Map(
  [...keysByWord(`
  2014b: avifile>VideoWriter mmreader>VideoReader aviread>VideoReader garchfit>estimate garchset>garch
  2015a: matlabpool>parpool
  2015b: wavread>audioread wavwrite>audiowrite wavplay>audioplayer wavrecord>audiorecorder auread>audioread
  2018a: princomp>pca classregtree>fitctree treefit>fitctree svmclassify>predict vgxset>varm vgxvarx>estimate`)]
    .map(([pair, release]) => [pair.split(">")[0]!, { release, replacement: pair.split(">")[1]! }]),
);
/** Stands after a folder in what `genpath` gives. */
export const AND_BELOW = "/<below>";

/** The folders in which one run finds functions, and whether a name that is in none of them is a defect. */
export class SearchPath {
  /** A folder was added that is not known, or not in the package. */
  isOpen = false;
  /** Code has run that brings functions of its own, as Dynare and CVX do. */
  hasUnseenFunctions = false;
  /** The working folder at the start. */
  home = "";
  #folders = new Set<string>();
  #trees = new Set<string>();
  #isChanged = false;
  #isMended = false;

  /** A function that is started on its own is `isAlone`: whoever calls it has set the path. */
  constructor(
    private readonly context: MatlabPackage,
    private readonly start: Entry,
    private readonly isAlone: boolean,
  ) {}

  add({ machine }: Evaluator, spelled: string): void {
    this.#isChanged = true;
    const path = spelled.replace(AND_BELOW, "").replaceAll("\\", "/");
    const whole = isAbsolute(path) ? path : `${machine.folder}/${path}`;
    const folder = joinPath(whole.slice(ROOT.length));
    if (!whole.startsWith(ROOT) || path.includes(ANY) || !this.context.tree.has(folder)) this.isOpen = true;
    else (spelled.endsWith(AND_BELOW) ? this.#trees : this.#folders).add(folder);
  }

  /** The file that answers to a name. One that is off the path is reported, and then followed as if it were on it. */
  find(run: Evaluator, node: MatlabName): Entry | undefined {
    const files = this.context.filesOf(node.name);
    if (files.size === 0) return undefined;
    const { folder } = run.frame.entry;
    run.spend(files.size >> 2);
    const all = [...files.values()];
    const found = files.get(joinPath(folder, "private")) ?? run.machine.find(`${node.name}.m`) ?? files.get(folder) ??
      all.find((entry) => this.#has(entry.folder));
    if (found || KNOWN.has(node.name)) return found;
    const nearest = foldersUpFrom(folder).map((above) =>
      all.find((entry) => above === "" || entry.path.startsWith(`${above}/`))
    ).find(Boolean)!;
    this.#reportOffPath(run, node, nearest);
    return nearest;
  }

  /** MATLAB looks on its search path for a data file too, if the working folder lacks it. */
  locate(run: Evaluator, spelled: string): string | undefined {
    const path = joinPath(spelled);
    if (isAbsolute(spelled) || path.includes(ANY) || path === "" || run.machine.exists(spelled)) return undefined;
    const mayBeSet = this.isOpen || this.isAlone || this.context.hasPathSet;
    const file = this.context.tree.named(baseName(path)).slice(0, 100).find((entry) =>
      `/${entry.path}`.endsWith(`/${path}`) && (mayBeSet || this.#has(joinPath(entry.path.slice(0, -path.length))))
    );
    return file && absolutePathOf(file);
  }

  #has(folder: string): boolean {
    return this.#folders.has(folder) || foldersUpFrom(folder).some((above) => this.#trees.has(above));
  }

  /** Reports a name that is no variable and has no file. */
  checkAbsent(run: Evaluator, { name, line, use = "value" }: MatlabName, hasUnseenVariables: boolean): void {
    const { context } = this;
    if (
      use === "value" || context.hasOther(name) || context.filesOf(name).size > 0 || this.#checkRemoved(run, name, line)
    ) return;
    const isOctaves = OCTAVE_ONLY.has(name) && !context.mayUseOctave;
    if ((KNOWN.has(name) && !isOctaves) || OTHERS.test(name) || context.words.has(name) && context.needsOthersCode) {
      return;
    }
    // Code that no run reaches is often a library's, and only a name that MATLAB is known to lack is worth a report there.
    const mayBeLoaded = hasUnseenVariables || (run.isUnreached && !isOctaves);
    if (context.isScriptVariable(name) || (mayBeLoaded && use === "call or index")) return;
    const [inOtherCase] = context.tree.named(`${name}.m`);
    const holder = context.holderOf(name);
    // MathWorks hardly ever puts an underscore in a name.
    const isOwn = /^[a-z]\w*_[a-z\d]/i.test(name) || holder !== undefined || inOtherCase !== undefined;
    if (!isOwn && (this.hasUnseenFunctions || (this.isOpen && context.needsOthersCode))) return;
    run.report(line, "name", {
      kind: inOtherCase ? "wrong-case" : "missing-function",
      subject: name,
      message: `calls ${name}, ${
        inOtherCase
          ? `whose file is spelt ${inOtherCase.name}; letter case matters in MATLAB`
          : holder
          ? `which ${holder.path} defines, but MATLAB finds a function only by its file's name`
          : `but there is no ${name}.m, and ${
            isOctaves ? "Octave has that function, but not MATLAB" : "it is not among MATLAB's common functions"
          }`
      }`,
      fix: inOtherCase
        ? `Call it as ${stemOf(inOtherCase.name)}.`
        : holder
        ? `Put the function in a file named ${name}.m.`
        : `Add ${name}.m to the package, or say in the README which toolbox has it.`,
      certain: isOwn && !isOctaves && !this.isOpen && !this.hasUnseenFunctions && !context.needsOthersCode &&
        (use === "call" || !mayBeLoaded),
    });
  }

  #reportOffPath(run: Evaluator, { name, line, use }: MatlabName, file: Entry): void {
    const { context } = this;
    if (
      this.isOpen || this.hasUnseenFunctions || this.isAlone || this.#isMended || context.hasPathSet ||
      use === "value" || run.isUnreached ||
      /(?:^|\/)(?:private|\+)/.test(file.folder)
    ) return;
    const home = this.home.startsWith(ROOT) ? joinPath(this.home.slice(ROOT.length)) : undefined;
    if (home === undefined || home.includes(ANY) || context.isScriptVariable(name)) return;
    const setters = context.pathSetters.slice(0, 200);
    // The docs may say to run it first, and a script that has set the path may have been run before this one.
    if (
      setters.some(({ name, folder }) =>
        (folder === "" || `${home}/`.startsWith(`${folder}/`)) && context.words.has(stemOf(name)) &&
        /path|setup|init|start|install/i.test(name)
      )
    ) {
      return;
    }
    const setter = setters.find(({ name, folder }) =>
      /path|setup|init|start/i.test(name) && (folder === home || folder === folderOf(home))
    );
    run.report(line, "name", {
      kind: "function-not-on-path",
      subject: `${name} from ${this.start.name}`,
      message: `calls ${name}, which is in ${
        file.folder ? `${file.folder}/` : "the root folder"
      }, but nothing puts that folder on MATLAB's path${
        this.start === run.frame.entry || this.start.role !== "code" ? "" : ` when ${this.start.name} is run`
      }`,
      fix: setter && !this.#isChanged
        ? `Call ${stemOf(setter.name)} at the top of ${this.start.name}, as it sets the path.`
        : `Add addpath('${folderOf(relativePath(home, file.path)) || "."}') at the top of ${this.start.name}.`,
      certain: setters.length === 0 || (setters.length === 1 && this.#isChanged),
    });
    // One report stands for all that its fix would mend.
    this.#folders.add(file.folder);
    this.#isMended = setter !== undefined && !this.#isChanged;
  }

  #checkRemoved(run: Evaluator, name: string, line: number): boolean {
    const [removal, { release }] = [REMOVED.get(name), this.context];
    if (removal && (release === undefined || release >= removal.release)) {
      run.report(line, "name", {
        kind: "removed-api",
        message: `calls ${name}, which MATLAB removed in R${removal.release}, and the docs name ${
          release ? `R${release}` : "no older release"
        }`,
        fix: `Use ${removal.replacement} instead, or say in the README which release it needs.`,
        certain: release !== undefined && !this.isOpen,
      });
    }
    return removal !== undefined;
  }
}
