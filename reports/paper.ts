import type { PaperLink, PaperOutline } from "../core/paper/types.ts";
import { Page, type Screen, styled } from "./layout.ts";
import { paperLine, plural } from "./wording.ts";

export function linksPage(
  paper: PaperOutline,
  links: readonly PaperLink[],
  screen: Screen,
  { all = false } = {},
): Page {
  const page = new Page(screen).add([styled("bold", paper.name), `: ${paperLine(paper)}`]);
  const { artifact: own = [], other = [] } = Object.groupBy(links, ({ role }) => role);
  const list = (title: string, some: PaperLink[], maxLines: number): void => {
    if (some.length > 0) page.gap().add(styled("bold", title));
    for (const link of some) {
      page.addWhole(["  ", styled("cyan", link.url), styled("dim", link.page === null ? "" : `  page ${link.page}`)]);
      page.add(styled("dim", link.context), { lead: "    ", maxLines });
    }
  };
  list("THE AUTHORS' OWN", own, 3);
  if (own.length === 0) page.gap().add("No link seems to lead to the authors' own code or data.");
  // The link that was sought may be among them.
  if (all || own.length === 0) list("CITED OR USED", other, 1);
  else if (other.length > 0) {
    page.gap().add(`--all lists ${plural(other.length, "more link")}, to what they cite or use.`);
  }
  return page;
}

export function outlinePage(paper: PaperOutline, screen: Screen): Page {
  const page = new Page(screen).add([styled("bold", paper.name), `: ${paperLine(paper)}`]);
  if (paper.summary) page.gap().add(paper.summary);
  page.gap();
  for (const { title, level, page: number } of paper.sections) {
    page.add(title, {
      lead: "  ".repeat(level),
      tag: styled("dim", number === null ? "" : `page ${number}`),
      maxLines: 1,
    });
  }
  return page.gap().add("--format markdown prints all its text.");
}
