import { infoOf } from "../../../core/sandbox/paths.ts";
import { isSourceAddress } from "../../../core/sources/address.ts";
import type { Submission, SubmissionList } from "../submission.ts";
import { idsFor } from "./ids.ts";
import { isPaperAt, pathOf, unquoted } from "./locations.ts";
import { noticeOf, shown } from "./notices.ts";

/** One path or address a line. Paths start from `folder`. */
export function readLines(lines: readonly string[], folder: string): SubmissionList {
  const byPlace = new Map<string, { typed: string; submission: Omit<Submission, "id"> }>();
  const repeated: string[] = [];
  for (const [index, line] of lines.entries()) {
    const typed = sourceOn(line.trim(), folder);
    if (typed === "") continue;
    const submission = submissionOf(typed, folder, index + 1);
    const place = submission.parts[0] ?? submission.paper!;
    if (byPlace.has(place)) repeated.push(`line ${index + 1}`);
    else byPlace.set(place, { typed, submission });
  }
  const ids = idsFor([...byPlace.values()].map(({ typed }) => typed));
  return {
    submissions: [...byPlace.values()].map(({ typed, submission }) => ({ id: ids.get(typed)!, ...submission })),
    notices: noticeOf("Passed over as listed before", repeated),
  };
}

/** A `#` starts a comment after a space only, as an address may hold one, and not in the name of a file. */
function sourceOn(line: string, folder: string): string {
  if (line === "" || line.startsWith("#")) return "";
  if (infoOf(pathOf(line, [folder]))) return line;
  const quoted = /^(?:"[^"]*"|'[^']*')(?=\s+#|$)/.exec(line)?.[0];
  return unquoted(quoted ?? line.split(/\s#/, 1)[0]!.trim());
}

function submissionOf(typed: string, folder: string, line: number): Omit<Submission, "id"> {
  const path = pathOf(typed, [folder]);
  if (isPaperAt(path)) return { parts: [], paper: path, fromAuthors: false };
  if (infoOf(path)) return { parts: [path], fromAuthors: false };
  if (isSourceAddress(typed)) {
    const problem = `Line ${line} holds more than an address. Give one a line, and put # before a remark.`;
    return { parts: [typed], fromAuthors: false, ...(/\s/.test(typed.replace(/^\w+:? ?/, "")) && { problem }) };
  }
  const problem = `${shown(typed)} does not exist. Correct line ${line}; paths start from the list's folder.`;
  return { parts: [path], fromAuthors: false, problem };
}
