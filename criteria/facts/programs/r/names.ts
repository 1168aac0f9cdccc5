import type { Entry } from "../../tree.ts";
import { wordSet } from "../../../../core/package/names.ts";
import type { Evaluator } from "../evaluator.ts";
import type { Scripts } from "../scripts.ts";
import { attachedWith, DEFAULT_PACKAGES, exports, isDated, isFamiliar, providersOf } from "./exports.ts";
import type { RProgram } from "./lower.ts";
import type { RPackage } from "./package.ts";

/** What RStudio, Windows, macOS, Jupyter, knitr, Shiny and Snakemake provide. */
const HOSTED = wordSet(`
  . _ snakemake params input output session windows quartz win.graph win.metafile windowsFonts windowsFont quartzFonts
  quartzFont quartz.save choose.dir choose.files memory.limit memory.size shell shell.exec winProgressBar
  setWinProgressBar readClipboard writeClipboard bringToTop savePlot Sys.setFileTime winDialog shortPathName
  RStudio.Version .Random.seed .Last.value .Generic .Class .Method argv display opts_chunk opts_knit`);

/** The packages that one run has attached, and whether a name that none of them brings is a defect. */
export class SearchPath {
  readonly attached = new Set<string>(DEFAULT_PACKAGES);
  /** Code has run that may have defined any function. */
  hasUnseenFunctions = false;
  /** A saved workspace was loaded. It mostly holds data. */
  hasUnseenObjects = false;
  #found = new Set<string>();

  /** With `isFresh`, the run is known to start in a new session, and not after other scripts in the reader's own. */
  constructor(
    private readonly context: RPackage,
    private readonly scripts: Scripts,
    private readonly isFresh: boolean,
  ) {}

  attach(name: string): void {
    for (const each of attachedWith(name)) {
      this.attached.add(each);
      // A query is handed to its database, with functions that R does not have.
      this.hasUnseenFunctions ||= !isFamiliar(each) || each === "DBI";
    }
  }

  has(name: string): boolean {
    if (this.#found.has(name)) return true;
    const isFound = HOSTED.has(name) || this.attached.values().some((from) => exports(from, name));
    if (isFound) this.#found.add(name);
    return isFound;
  }

  #isSelfContained(entry: Entry | undefined): boolean {
    const program = entry && this.context.code.of(entry)?.program as RProgram | undefined;
    return (program?.attaches?.size ?? 0) > 0;
  }

  /** Reports a name that no scope binds, unless something that the run does not show may bring it. */
  check(run: Evaluator, name: string, line: number, isCalled: boolean): void {
    if (this.hasUnseenFunctions || (this.hasUnseenObjects && !isCalled) || this.has(name)) return;
    const { context, isFresh } = this;
    const { entry, scope } = run.frame;
    // What does not parse may have been misread.
    if (context.code.of(entry)?.program?.fault) return;
    const [definers, providers] = [context.definersOf(name), providersOf(name)];
    const isAttachedBy = (packages: ReadonlySet<string>): boolean => providers.some((from) => packages.has(from));
    const isReached = run.site(line).reach === "always";
    // A function or a branch may be entered only once what it needs is there.
    // A script that loads packages of its own is written to stand alone.
    const standsAlone = isFresh || (isCalled && this.#isSelfContained(this.scripts.running[0]));
    if (isAttachedBy(context.preloaded) || (isAttachedBy(context.attached) && !(standsAlone && isReached))) return;
    const mayInherit = !isFresh || !isReached;
    const mayBeBrought = context.preloaded.values().some((each) => !isFamiliar(each)) ||
      (mayInherit && context.unfamiliarIn.some((each) => !isReached || !this.scripts.started.has(each)));
    const isUnclear = context.hasUnreadCode || this.hasUnseenObjects ||
      (context.profile && context.tree.lines(context.profile).filter(Boolean).length > 1) ||
      mayBeBrought || (mayInherit && context.definesUnseen);
    const report = (message: string, fix: string, certain: boolean): void =>
      run.report(line, "name", {
        kind: "undefined-name",
        subject: name,
        message: `${isCalled ? "calls" : "uses"} ${name}, ${message}`,
        fix,
        certain: certain && !isUnclear,
      });

    if (definers.length > 0) {
      const first = context.code.of(entry)?.program?.globals.get(name) ?? 0;
      if (!isReached) return;
      if (definers.length === 1 && first > line && scope === scope.global && (isFresh || !context.definesUnseen)) {
        return report(
          `which is defined only later, on line ${first}`,
          `Move the definition of ${name} above its first use.`,
          true,
        );
      }
      const [{ path }] = definers as [typeof entry];
      const isStranded = isFresh || (isCalled && !definers.some(context.isNamed));
      if (definers.some((each) => this.scripts.started.has(each)) || !isStranded) return;
      return report(
        `which ${path} defines, but nothing sources that file first`,
        `Add source("${path}") before it, with the path from the working folder.`,
        isFresh && isCalled,
      );
    }

    const elsewhere = providers.find((from) => context.attached.has(from));
    const provider = elsewhere ?? providers[0];
    if (provider && isCalled && (!mayBeBrought || elsewhere || attachedWith("tidyverse").has(provider))) {
      // One report stands for all of that package's functions.
      if (isReached && !run.guardOf("name")) attachedWith(provider, this.attached);
      return report(
        `which ${provider} provides, but ${elsewhere ? "only other scripts load" : "nothing loads"} that package`,
        `Add library(${provider}) at the top of the script.`,
        !elsewhere || isFresh,
      );
    }
    if (mayInherit && isUnclear && (!isCalled || mayBeBrought)) return;
    const isPlainR = this.attached.size === DEFAULT_PACKAGES.length;
    report(
      "which no script defines and no loaded package provides",
      isCalled
        ? `Add the file that defines ${name} and source it, or load the package that has it.`
        : `Correct the name, or add the code that makes ${name}.`,
      isPlainR || !(context.holdsVersions || [...this.attached, ...mayInherit ? context.attached : []].some(isDated)),
    );
  }
}
