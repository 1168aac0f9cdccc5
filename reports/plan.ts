import type { Excuse, PlanChange, PlanReport } from "../core/model/plan.ts";
import { addWarnings } from "./first-screen.ts";
import { Page, type Screen, styled } from "./layout.ts";
import { byReason, packLine, paperLine, planLine, plural } from "./wording.ts";

const CHANGE_STYLES = { "skipped": "red", "not asked for": "red", "waived": "yellow", "judged": "green" } as const;
/** More are told by their number, as after "only the licence". */
const MAX_NAMED = 8;

/** One screen: what the study is, what is judged, and why not the rest. */
export function planPage(plan: PlanReport, screen: Screen): Page {
  const page = new Page(screen).add([styled("bold", `Plan for ${plan.source}`), `: ${plan.study_type}.`]);
  if (plan.paper) page.add(paperLine(plan.paper), { lead: "Paper: ", maxLines: 1 });
  page.add(planLine(plan, plan.profile));
  for (const pack of plan.packs) page.add(packLine(pack));
  const inapplicable = new Set(plan.not_applicable.map(({ criterion }) => criterion));
  const rows = [...Map.groupBy(plan.subtopics, ({ topic }) => topic)].flatMap(([topic, subtopics]) => {
    const counted = subtopics.map(({ subtopic, criteria }) => ({
      subtopic,
      count: criteria.filter((id) => !inapplicable.has(id)).length,
    }));
    const listed = counted.filter(({ count }) => count > 0).map(({ subtopic, count }) =>
      subtopic === topic ? plural(count, "criterion", "criteria") : `${subtopic} (${count})`
    );
    return listed.length > 0 ? [[`  ${topic}`, listed.join(", ")]] : [];
  });
  if (rows.length > 0) page.gap().add(styled("bold", "TO JUDGE")).addTable(rows);
  addExcuses(page, "DOES NOT APPLY", plan.not_applicable, 1);
  addExcuses(page, "WAIVED", plan.waivers, 3);
  addExcuses(page, "SKIPPED", plan.skipped, 3);
  return addWarnings(page, plan);
}

function addExcuses(page: Page, title: string, excuses: readonly Excuse[], maxLines: number): void {
  if (excuses.length > 0) page.gap().add(styled("bold", title));
  for (const [reason, ids] of byReason(excuses)) {
    page.add([styled("cyan", named(ids)), `  ${reason}`], { lead: "  ", maxLines: maxLines + Number(ids.length > 1) });
  }
}

function named(ids: string[]): string {
  return ids.length > MAX_NAMED ? `${ids.slice(0, 3).join(", ")} and ${ids.length - 3} more` : ids.join(", ");
}

/** What the latest feedback did. */
export function addChanges(page: Page, { changes, not_understood }: PlanReport): Page {
  page.gap().add(styled("bold", changes.length > 0 ? "CHANGED" : "NOTHING CHANGED"));
  const isSetting = ({ subject }: PlanChange): boolean => subject === "profile" || subject === "anonymous";
  for (
    const group of Map.groupBy(changes, (change) => isSetting(change) ? change.subject : change.after + change.reason)
      .values()
  ) {
    const { before, after, subject } = group[0]!;
    const style = CHANGE_STYLES[after as keyof typeof CHANGE_STYLES];
    if (isSetting(group[0]!)) {
      page.add(`${subject === "profile" ? "The profile" : "The review"} was ${before}, and is ${after}.`, {
        lead: "  ",
      });
    } else page.add(named(group.map(({ subject }) => subject)), { lead: styled(style, `  Now ${after}: `) });
  }
  for (const clause of not_understood) page.add(`"${clause}"`, { lead: styled("yellow", "  Not understood: ") });
  if (not_understood.length === 0) return page;
  return page.add(
    'Try "skip TOPIC", "waive CRITERION because REASON" or "include CRITERION", with names from `reprojury criteria list`. ' +
      "With --model NAME, a model reads other words.",
    { lead: "  " },
  );
}

export function addSteps(page: Page, { steps }: PlanReport, ids: readonly string[]): Page {
  for (const id of ids) {
    page.gap().add(styled("bold", id));
    for (const [at, step] of steps[id]!.entries()) page.add(step, { lead: `  ${at + 1}. ` });
  }
  return page;
}
