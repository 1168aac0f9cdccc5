import { casesOn } from "../../agents/check/jury/passages/examine.ts";
import { readerMessages } from "../../agents/check/jury/passages/odds.ts";
import type { Excerpt, Finding } from "../../core/model/finding.ts";
import type { Dossier, JuryMemory, JuryRequest } from "../../core/model/jury.ts";
import { CRITERIA } from "../../criteria/catalogue.ts";
import { QUALIFICATION_CASES, type QualificationCase } from "../../criteria/qualification/cases.ts";
import { QUESTIONS } from "../../criteria/questions/questions.ts";
import type { ChatBody } from "./scripted-ollama.ts";

export function excerpt(context: string, more: Partial<Excerpt> = {}): Excerpt {
  const quote = context.split("\n")[0]!.slice(0, 200);
  return { path: "README.md", start_line: 3, end_line: 3, quote, sha256: "a".repeat(64), context, ...more };
}

/** An open finding that leans to fail. */
export function dossier(criterion = "run-time", finding: Partial<Finding> = {}): Dossier {
  return {
    criterion: CRITERIA.find(({ id }) => id === criterion)!,
    finding: {
      criterion,
      lean: "fail",
      settled: false,
      headline: "gives no duration",
      reason: "The docs give no duration with a unit.",
      suggestion: "In README.md, say how long the run takes.",
      excerpts: [excerpt("Leave run.sh going overnight.", { note: "has no number" })],
      blocks: false,
      ...finding,
    },
  };
}

/** Values go through JSON, as they do in the store. */
export function mapMemory(): JuryMemory & { kept: Map<string, string> } {
  const kept = new Map<string, string>();
  return {
    kept,
    recall: (kind, key) => JSON.parse(kept.get(`${kind} ${key}`) ?? "null") ?? undefined,
    remember: (kind, key, value) => void kept.set(`${kind} ${key}`, JSON.stringify(value)),
  };
}

export function juryRequest(host: string, more: Partial<JuryRequest> = {}): JuryRequest {
  return {
    dossiers: [dossier()],
    models: ["juror"],
    trust: true,
    host,
    allowRemote: false,
    allowCloud: false,
    memory: mapMemory(),
    search: () => Promise.resolve([]),
    ...more,
  };
}

/** The known-answer case that a scripted model is being asked, if it is one. */
export function caseAsked(chat: ChatBody): QualificationCase | undefined {
  return Object.values(QUALIFICATION_CASES).flat().find(({ dossier }) =>
    chat.messages[1]!.content.includes(dossier.finding.reason)
  );
}

/** Its README comes near to a run time and to hardware, and gives neither. */
export const VAGUE_PACKAGE = {
  "pkg/README.md": "# Moss\n\nRun `python fit.py`.\n\nFitting takes a while.\n\nIt is best done on a machine.\n",
  "pkg/fit.py": "print(1)\n",
};

/** The question that a scripted reader is being asked, and the answer if the passage is a known-answer case. */
export function passageAsked(chat: ChatBody): { question?: string; key?: "Yes" | "No" } {
  const { content } = chat.messages[1]!;
  const question = [...QUESTIONS.values()].find(({ wordings }) => wordings.some((it) => content.startsWith(it)))?.id;
  const known = casesOn(question ?? "").find((it) => content.endsWith(readerMessages("", it)[1]!.content));
  return { question, key: known && (known.yes ? "Yes" : "No") };
}

/** Knows every case, and gives one answer on any other passage. */
export function scriptedReader(answer: string): (chat: ChatBody) => string {
  return (chat) => passageAsked(chat).key ?? answer;
}
