import type { Criterion } from "./criterion.ts";
import type { Outcome } from "./finding.ts";
import type { ReportedVerdict } from "./report.ts";

export interface Summary {
  name: string;
  counts: Record<Outcome, number>;
  /** Made from the verdicts by rule, so it says nothing that they do not. */
  summary: string;
}

export interface TopicSummary extends Summary {
  subtopics: Summary[];
}

export function summarizeTopics(criteria: readonly Criterion[], verdicts: readonly ReportedVerdict[]): TopicSummary[] {
  const by = (
    field: "topic" | "subtopic",
    some: readonly ReportedVerdict[],
  ): [string, ReportedVerdict[]][] => [
    ...Map.groupBy(some, (verdict) => criteria.find(({ id }) => id === verdict.criterion)?.[field] ?? ""),
  ];
  return by("topic", verdicts).map(([topic, inTopic]) => {
    const groups = by("subtopic", inTopic);
    return {
      ...summaryOf(topic, inTopic, detailOf(inTopic)),
      subtopics: groups.map(([name, some]) => summaryOf(name, some, detailOf(some))),
    };
  });
}

function isOwed({ outcome, waiver }: ReportedVerdict): boolean {
  return outcome === "fail" && !waiver;
}

function detailOf(verdicts: readonly ReportedVerdict[]): string[] {
  const groups = {
    "To fix": verdicts.filter(isOwed),
    "Waived": verdicts.filter(({ waiver }) => waiver),
    "Undecided": verdicts.filter(({ outcome }) => outcome === "undecided"),
  };
  return Object.entries(groups).filter(([, { length }]) => length > 0)
    .map(([label, some]) => `${label}: ${some.map(({ criterion }) => criterion).join(", ")}.`);
}

function summaryOf(name: string, verdicts: readonly ReportedVerdict[], detail: string[]): Summary {
  const counts = { "pass": 0, "fail": 0, "not-applicable": 0, "undecided": 0 };
  for (const { outcome } of verdicts) counts[outcome]++;
  const applicable = verdicts.length - counts["not-applicable"];
  const score = applicable === 0 ? "None of its criteria applies." : `${counts.pass} of ${applicable} pass.`;
  return { name, counts, summary: [score, ...detail].join(" ") };
}
