import type { Entry } from "../../tree.ts";
import { wordSet } from "../../../../core/package/names.ts";
import { counted, keysByWord } from "../../words.ts";
import type { Call } from "../call.ts";
import { Class, Instance } from "../classes.ts";
import type { Evaluator } from "../evaluator.ts";
import type { SyntaxFault } from "../form.ts";
import type { Closure } from "../functions.ts";
import type { Failure } from "../language.ts";
import { isExactText } from "../values.ts";
import { nearest } from "./imports.ts";
import { LAST_STAR, LEFT_BEHIND } from "./lower.ts";
import type { Python } from "./python.ts";
import { checkRemoved, isRemoved } from "./removed.ts";
import { staysBefore } from "./versions.ts";

/** Notebooks and the programs that run scripts put these in scope. */
const SUPPLIED = wordSet("display get_ipython In Out _ snakemake profile spark sc dbutils");
const PYTHON2_BUILTINS = wordSet("apply buffer cmp coerce file intern long StandardError");
/** These leave a function's parameters as they are. */
const PLAIN_DECORATORS = wordSet("staticmethod classmethod");
/** The names under which libraries are usually imported. */
const USUAL_IMPORTS = keysByWord(`
  numpy: np
  pandas: pd
  matplotlib.pyplot: plt
  seaborn: sns
  tensorflow: tf
  torch.nn: nn
  torch.nn.functional: F`);

/** Decides whether what the evaluator has met is a defect, and words it. Imports and options have their own. */
export class Defects {
  constructor(private readonly python: Python) {}

  /** Reports that the file in hand does not parse, unless it is meant for a Python that takes it. */
  unparsed(run: Evaluator, { line, message, certain, outdated, isOfTabs }: SyntaxFault): void {
    const { entry } = run.frame;
    if (this.isPython2(entry)) return;
    const stated = this.python.context.versions.of("python");
    if (message.endsWith(" async") && stated.some((each) => staysBefore(each, "3.7"))) return;
    const three = stated.find(({ version }) => version.startsWith("3"));
    const old = message.endsWith(" async") ? "Python 3.6" : "Python 2";
    const needsPort = isOfTabs ? this.python.context.hasPython2 : outdated;
    run.report(line, "syntax", {
      kind: needsPort ? "python-2" : "syntax-error",
      message: needsPort
        ? `${message}, which only ${old} takes, ${
          three ? `but ${three.entry.path} names Python ${three.version}` : `and nothing says that it needs ${old}`
        }`
        : `does not parse: ${message}`,
      fix: needsPort
        ? `Port ${entry.path} to today's Python, or say in the README that it needs ${old}.`
        : isOfTabs
        ? `Indent ${entry.path} with spaces only.`
        : `Correct the syntax at this line of ${entry.path}.`,
      // An image's `python` may be Python 2.
      certain: certain && !(outdated && !three && this.python.context.versions.hasImage),
    });
  }

  /** No scope and no builtin has the name. */
  unbound(run: Evaluator, name: string, line: number): void {
    const { context, imports } = this.python;
    const { scope, entry, closure, loop } = run.frame;
    const module = imports.moduleOf(scope);
    if (module?.entry !== entry || module.isOpen || scope.slots.open || name.startsWith("__") || SUPPLIED.has(name)) {
      return;
    }
    // A function that is handed to a library is walked at once, though it may run after a later import.
    if (closure && module.isLoading && module.lastStar < (module.program?.globals.get(LAST_STAR) ?? 0)) return;
    // Another file may set it on this module.
    const certain = module.name === "__main__" || !context.assignsMember(name);
    const report = (message: string, fix: string): void =>
      run.report(line, "name", { kind: "undefined-name", message, fix, certain });
    const boundAt = module.program?.globals.get(name);
    if (boundAt !== undefined) {
      const isEarly = !closure && !loop && !scope.locals?.has(name) && boundAt >= line &&
        run.site(line, "name").reach === "always";
      if (isEarly) report(`uses ${name} before it is defined`, `Define ${name} before its first use.`);
    } else if (isRemoved(`builtins.${name}`) && (context.hasPython2 || !/^(?:file|long|cmp)$/.test(name))) {
      this.removed(run, `builtins.${name}`, line, "name");
    } else {
      const { fault, globals } = module.program!;
      const isInPython2 = PYTHON2_BUILTINS.has(name) || globals.has(LEFT_BEHIND + name);
      const mayHaveMore = (isInPython2 && (fault || this.isPython2(entry))) || (fault && !fault.outdated) ||
        context.isHosted(entry) ||
        context.isInjected(name);
      if (!mayHaveMore) report(`uses ${name}, which is never defined or imported`, this.#adviceFor(run, name));
    }
  }

  misfit({ run, self, spelled, line }: Call, closure: Closure, fault: string): void {
    const { context, imports } = this.python;
    const { name } = closure.node;
    const owner = closure.owner instanceof Class ? closure.owner.node.name : undefined;
    const title = name === "__init__" ? owner : name === spelled || !owner ? name : `${owner}.${name}`;
    if (spelled === undefined || !closure.decorators.every((each) => PLAIN_DECORATORS.has(each))) return;
    // A library's class may come first among the ancestors.
    if (self instanceof Instance && (self.isStandIn || (self.type.isOpen && closure.owner !== self.type))) return;
    if (imports.moduleOf(closure.scope)?.isGuess) return;
    // An object or a variable may stand for another one on a route that is not this run's.
    const isFixed = spelled === title && (self === undefined || name === "__init__") && !context.isDefinedTwice(title);
    if (!isFixed && run.isUnreached) return;
    run.report(line, "arguments", {
      kind: "wrong-arguments",
      message: `calls ${title} ${fault}`,
      fix: `Make the call fit the definition of ${title} in ${closure.entry.path}.`,
      // A library's star import may have replaced the function.
      certain: (isFixed || run.site(line, "arguments").reach === "always") &&
        !(spelled === title && !owner && run.frame.scope.global.slots.open),
    });
  }

  misunpacked(run: Evaluator, { node, entry }: Closure, given: number, wanted: number, line: number): void {
    if (run.site(line, "lookup").reach !== "always") return;
    run.report(line, "raised", {
      kind: "wrong-arguments",
      message: `takes ${counted(wanted, "value")} from ${node.name}, which returns ${given}`,
      fix: `Make the assignment fit what ${node.name} in ${entry.path} returns.`,
      certain: true,
    });
  }

  isPython2(entry: Entry): boolean {
    const { interpreter = "", file } = this.python.invocation;
    const { tree, versions } = this.python.context;
    if (/^python3/.test(interpreter)) return false;
    if ([interpreter, tree.lines(file)[0], tree.lines(entry)[0]].some((text) => /^(?:#!.*)?python2/.test(text ?? ""))) {
      return true;
    }
    const stated = versions.of("python");
    // `python3` in a command of the docs is for that command alone.
    return stated.some(({ version }) => version.startsWith("2")) &&
      !stated.some(({ version, entry }) => version.startsWith("3.") && entry.role !== "doc");
  }

  removed(run: Evaluator, name: string, line: number, failure: Failure): void {
    if (!isRemoved(name) || this.isPython2(run.frame.entry) && !name.startsWith("numpy")) return;
    // A file in Python 2 is reported once, as that.
    if (this.python.imports.moduleOf(run.frame.scope)?.program?.fault?.outdated) return;
    checkRemoved(run, this.python.context.versions, name, line, failure);
  }

  #adviceFor(run: Evaluator, name: string): string {
    const { scope, entry } = run.frame;
    const usual = USUAL_IMPORTS.get(name);
    if (usual) return `Add "import ${usual} as ${name}" to ${entry.path}.`;
    if (this.python.context.isImported(name)) return `Add "import ${name}" to ${entry.path}.`;
    const home = this.python.context.definerOf(name);
    if (home && home !== entry) return `Import ${name} from ${home.path}, which defines it.`;
    const near = nearest(name, [...scope.locals ?? [], ...scope.global.slots.values.keys()].filter(isExactText));
    return near
      ? `Write ${near} if that is meant, or else define ${name}.`
      : `Define or import ${name} before this line.`;
  }
}
