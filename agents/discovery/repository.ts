import { InputError } from "../../core/system/errors.ts";
import { linksOf } from "../../core/paper/links/links.ts";
import type { Paper, PaperLink } from "../../core/paper/types.ts";
import { parseRepositoryLink } from "../../core/sources/parse/repositories.ts";

export interface Discovery {
  /** Without `.git`, a revision or a subfolder. */
  repository_url: string;
  /** The link in the paper that it comes from. */
  link: PaperLink;
}

/** The first of the authors' own links that names a repository. Throws `InputError` rather than guess. */
export function repositoryOf(paper: Paper): Discovery {
  const own = linksOf(paper).filter(({ role }) => role === "artifact");
  for (const link of own) {
    const target = parseRepositoryLink(new URL(link.url));
    // A pages site only suggests a repository.
    if (target?.kind === "git" && !target.orElse) return { repository_url: target.url.replace(/\.git$/, ""), link };
  }
  const others = own.length > 0 ? `, only to ${own.slice(0, 5).map(({ url }) => url).join(", ")}` : "";
  throw new InputError(
    paper.illegible?.message ?? `${paper.files[0]!.path} links to no repository of its authors${others}.`,
  );
}
