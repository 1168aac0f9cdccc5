/**
 * Errors and warnings as a page words them. A message gives the cause and then the terminal's way on. A page keeps the
 * cause, and gives its own way on: by the message's code, or by the setting that the terminal would change.
 */
import type { CheckRun } from "../../core/model/report.ts";

const RAISE = "Whoever starts the server can raise that limit.";
const DROP_FOLDER = "Unpack it, and drop the folder here.";

/** These replace all the advice of a message, which is its last sentence. */
const BY_CODE: Record<string, string> = {
  "corrupt-archive": "Download or pack it again, or drop the package's folder here.",
  "encrypted-archive": "Unpack it with its password, and drop the folder here.",
  "unsupported-archive": DROP_FOLDER,
  "archive-over-limit": DROP_FOLDER,
  "empty-package": "Choose the archive or the folder that holds the package.",
  "no-artifact-link": "Add the package, or judge the paper alone.",
  "upload-over-limit": `Leave out its largest data. ${RAISE}`,
};

/** Each flag that a message may name, and what a page says in place of that clause. */
const BY_SETTING: [flags: string, advice: string][] = [
  ["limit max-download max-upload timeout", RAISE],
  ["allow-private allow-remote allow-cloud offline", "Whoever starts the server can allow it."],
  ["store cache", "Whoever starts the server can choose another place."],
  ["artifact", "You can upload the package, or give its address as the source."],
  ["readme", "If another document stands in for one, rename it README."],
  ["paper", "You can upload the paper beside the package."],
  ["trust-jury", 'Under "Voting", a new check can count them.'],
  ["model votes embeddings", "A new check can have another jury."],
  ["no-follow details output only waive", ""],
];
const FLAG = new RegExp(
  `(?<![\\w-])--(${BY_SETTING.map(([flags]) => flags).join(" ").replaceAll(" ", "|")})(?![\\w-])`,
);

const REWORDED: [RegExp, string][] = [
  [/, then run `reprojury check[^`]*`| and check its folder/g, ", and drop it here"],
  [/Run the command again/g, "Check it again"],
  [/ with --paper(?=\.)/g, ""],
  [/See `reprojury evidence list`\./g, "It may have been deleted."],
];

export function pageMessage({ code = "", message }: { code?: string; message: string }): string {
  const reworded = REWORDED.reduce((text, [words, own]) => text.replace(words, own), message);
  const sentences = reworded.split(/(?<=\.\s)(?=[A-Z-])/);
  if (Object.hasOwn(BY_CODE, code)) {
    return `${sentences.slice(0, Math.max(1, sentences.length - 1)).join("").trim()} ${BY_CODE[code]}`;
  }
  return sentences.map(withoutFlags).join("").trim();
}

function withoutFlags(sentence: string): string {
  // A command that is quoted from a package has flags of its own.
  const flagIn = (text: string): string | undefined => FLAG.exec(text.replace(/`(?!reprojury )[^`]*`/g, ""))?.[1];
  const flag = flagIn(sentence);
  if (!flag) return sentence;
  const kept = sentence.trim().replace(/\.$/, "").split(/, or |; /).filter((clause) => !flagIn(clause)).join(", or ");
  const [, advice] = BY_SETTING.find(([flags]) => flags.split(" ").includes(flag))!;
  return [kept && `${kept[0]!.toUpperCase()}${kept.slice(1)}.`, advice].filter(Boolean).map((part) => `${part} `).join(
    "",
  );
}

export function withPageMessages<Run extends CheckRun>(run: Run): Run {
  const { error, warnings, verdicts } = run.report;
  const worded = <T extends { code: string; message: string }>(one: T): T => ({ ...one, message: pageMessage(one) });
  const report = {
    ...run.report,
    error: error && worded(error),
    warnings: warnings.map(worded).filter(({ message }) => message),
    verdicts: verdicts.map((verdict) =>
      verdict.outcome !== "undecided" ? verdict : {
        ...verdict,
        reason: pageMessage({ message: verdict.reason }),
        suggestion: verdict.suggestion && pageMessage({ message: verdict.suggestion }),
      }
    ),
  };
  return { ...run, report };
}
