import type { Criterion, Guideline } from "../core/model/criterion.ts";
import type { SearchHit } from "../core/store/knowledge.ts";
import { markdownText } from "./escape.ts";
import { Page, type Screen, styled } from "./layout.ts";
import { plural } from "./wording.ts";

export function criteriaList(criteria: readonly Criterion[], screen: Screen): Page {
  const page = new Page(screen);
  const idWidth = Math.max(0, ...criteria.map(({ id }) => id.length));
  for (const [heading, group] of Map.groupBy(criteria, ({ topic, subtopic }) => `${topic} / ${subtopic}`)) {
    page.gap().add(styled("bold", heading));
    for (const { id, scope, question } of group) {
      page.add([question, styled("dim", scope === "paper" ? " (paper)" : "")], {
        lead: ["  ", styled("cyan", id.padEnd(idWidth + 2))],
      });
    }
  }
  const onPaper = criteria.filter(({ scope }) => scope === "paper").length;
  const note = onPaper > 0 ? ` The ${onPaper} marked (paper) are judged when there is a paper.` : "";
  const packs = criteria.some(({ pack }) => pack)
    ? ""
    : " --pack all adds those for qualitative, LLM and double-blind studies.";
  return page.gap().add(`${plural(criteria.length, "criterion", "criteria")}.${note}${packs}`);
}

/** For the manual, or a venue's call for artifacts. */
export function criteriaMarkdown(criteria: readonly Criterion[], guidelines: Record<string, Guideline>): string {
  const entry = (
    { id, scope, pack, question, sources, success_failure_conditions: { applies, pass, fail } }: Criterion,
  ): string[] => [
    `### ${id}`,
    `${markdownText(question)} Judged on the ${scope === "paper" ? "paper" : "package"}${
      pack ? `, in the ${pack} pack` : ""
    }.`,
    [
      ...Object.entries({ Applies: applies, Passes: pass, Fails: fail }).map(([name, text]) =>
        `- **${name}:** ${markdownText(text)}`
      ),
      ...sources.length > 0 ? [`- **Asked for by:** ${sources.map((key) => `[${key}]`).join(", ")}`] : [],
    ].join("\n"),
  ];
  const topics = [...Map.groupBy(criteria, ({ topic }) => topic)].flatMap((
    [topic, some],
  ) => [`## ${markdownText(topic)}`, ...some.flatMap(entry)]);
  const links = [...new Set(criteria.flatMap(({ sources }) => sources))].map((key) =>
    `[${key}]: ${guidelines[key]!.url}`
  );
  return ["# The criteria", "Written by `reprojury criteria list --format markdown`.", ...topics, links.join("\n")]
    .join("\n\n") + "\n";
}

export function criterionPage(
  entry: Criterion & { guidelines: Guideline[]; profiles: string[] },
  screen: Screen,
): Page {
  const page = new Page(screen);
  const { applies, pass, fail } = entry.success_failure_conditions;
  page.add([styled("bold", entry.id), `  ${entry.question}`]);
  const basis = entry.scope === "paper" ? "the paper's text" : "the package's files";
  page.add(styled("dim", `${entry.topic} / ${entry.subtopic}. Judged on ${basis}.`));
  page.gap().add(entry.additional_information);
  const fields = {
    "Applies": applies,
    "Passes": pass,
    "Fails": fail,
    "Looks at": entry.input_needed,
    "Method": entry.detection_strategy,
    "Required by": (entry.profiles.join(", ") || "no profile") +
      (entry.at_deposit ? ". Elsewhere it can wait for the deposit." : ""),
  };
  page.gap().addTable(Object.entries(fields).map(([name, text]) => [styled("cyan", name), text]));
  page.gap().add(styled("cyan", "Asked for by"));
  for (const { title, url } of entry.guidelines) page.add(title, { lead: "  " }).addWhole(styled("dim", `    ${url}`));
  return page;
}

export function searchResults(query: string, hits: readonly SearchHit[], screen: Screen): Page {
  const page = new Page(screen);
  if (hits.length === 0) return page.add(`No criterion matches "${query}". See \`reprojury criteria list\`.`);
  for (const { criterion: { id, scope, question }, snippet } of hits) {
    page.add([styled("bold", id), `  ${question}`, styled("dim", scope === "paper" ? " (paper)" : "")]);
    if (snippet !== id && snippet !== question) page.add(styled("dim", snippet), { lead: "    ", maxLines: 2 });
  }
  return page;
}
