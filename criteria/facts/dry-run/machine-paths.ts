import { isAbsolute, UNKNOWN } from "../paths.ts";
import { wordSet } from "../../../core/package/names.ts";

/** Top folders that any machine, container or hosted notebook has, or that installing software makes. */
const STANDARD_FOLDERS = wordSet(
  "tmp dev proc sys etc usr bin sbin lib lib64 var opt run boot root snap app workspace code content kaggle sdcard vagrant " +
    "system applications library private windows",
);
const STANDARD_HOME = /^\/home\/(?:jovyan|rstudio|ubuntu|vagrant|runner|docker|app|linuxbrew|ec2-user)(?:\/|$)/;
const PLACEHOLDER = /path.?to|\bpath\/|your|\/(?:user|user_?name|name)(?:\/|$)|xxx|\.\.\.|[<[{]/i;

/** Whether a path, with forward slashes, stands for one that the reader is to fill in. */
export function isPlaceholderPath(path: string): boolean {
  return PLACEHOLDER.test(path);
}

/** Whether a path, with forward slashes, is a place that only its authors' machine has. */
export function isMachinePath(path: string): boolean {
  if (!isAbsolute(path) || isPlaceholderPath(path) || STANDARD_HOME.test(path)) return false;
  const [top = "", second] = path.replace(/^(?:[a-z]:|~)?\/*/i, "").split("/");
  // Tools keep their own settings and caches in the home folder.
  if (path.startsWith("~")) return second !== undefined && !/^(?:\.|\*|(?:mini|ana)conda|bin$|go$|venv)/.test(top);
  if (/^[a-z]:/i.test(path)) return top !== "" && !/^(?:program files|windows|\*)/i.test(top);
  if (/^\/content\/g?drive\/./.test(path)) return true;
  // A lone `/name` is mostly the end of a path whose start was empty.
  return second !== undefined && !(top + second).includes(UNKNOWN) && !STANDARD_FOLDERS.has(top.toLowerCase());
}
