import type { Submission, SubmissionList } from "../submission.ts";
import { readFolder } from "./folder.ts";
import { numberedAmong } from "./names.ts";
import { noticeOf } from "./notices.ts";

const NOTHING_TO_CHECK =
  "It has no package and no paper. Ask the authors for an address, or give the paper with --papers.";

/** Gives each submission that has no paper the one in `folder` with its id. Any that is still empty has a problem. */
export function withPapers(list: SubmissionList, folder: string | undefined): SubmissionList {
  const papers = folder ? readFolder(folder).submissions.filter(({ paper }) => paper) : [];
  const byId = new Map(papers.map(({ id, paper }) => [id, paper]));
  const byKey = Map.groupBy(papers, ({ id }) => keyOf(id));
  const sharingKey = Map.groupBy(list.submissions, ({ id }) => keyOf(id));
  const paperOf = (id: string): string | undefined => {
    const alike = byKey.get(keyOf(id));
    return byId.get(id) ??
      (alike?.length === 1 && sharingKey.get(keyOf(id))!.length === 1 ? alike[0]!.paper : undefined);
  };
  const submissions = list.submissions.map((submission): Submission => {
    const paper = submission.paper ?? paperOf(submission.id);
    if (paper) return { ...submission, paper };
    return submission.parts.length > 0 ? submission : { problem: NOTHING_TO_CHECK, ...submission };
  });
  if (!folder) return { ...list, submissions };
  const used = new Set(submissions.map(({ paper }) => paper));
  return {
    submissions,
    notices: [
      ...list.notices,
      ...noticeOf("No paper in --papers is named after", submissions.filter(({ paper }) => !paper).map(({ id }) => id)),
      ...noticeOf(
        "Papers that were given to no submission",
        papers.filter(({ paper }) => !used.has(paper)).map(({ id }) => id),
      ),
    ],
  };
}

/** The same for `12`, `012`, `paper_12` and `conf26-paper12-artifact`. */
function keyOf(id: string): string {
  const number = /^(?:paper|submission)?[-_ ]?0*(0|[1-9]\d*)$/i.exec(id)?.[1] ?? numberedAmong([id]).get(id)?.number;
  return number ?? id.toLowerCase().replace(/[\s_-]+/g, "-");
}
