/** Makes a detector of the rule in a venue's own criterion. Its phrases and names are data, and never patterns. */
import type { Criterion, VenueRule } from "../core/model/criterion.ts";
import { type ArtifactCriterion, type Conclusion, fail, notApplicable, type PaperCriterion, pass } from "./detector.ts";
import type { Facts } from "./facts/facts.ts";
import type { PaperFacts } from "./facts/paper/paper.ts";
import { fitsPattern } from "./facts/paths.ts";
import { escapePattern, listOf } from "./facts/words.ts";

type Places = Conclusion["places"];

/** Where a rule looks. */
interface Searched {
  name: string;
  mentions(phrases: RegExp): Places;
  files(names: readonly string[]): Places;
}

export function withDetector(criterion: Criterion): ArtifactCriterion | PaperCriterion {
  const advise = (): string => criterion.advice ?? `Meet this condition: ${criterion.success_failure_conditions.pass}`;
  const exhaustive = Boolean(criterion.rule?.no_files?.length || criterion.rule?.no_mentions?.length);
  return criterion.scope === "paper"
    ? {
      ...criterion,
      exhaustive,
      advise,
      detect: (paper: PaperFacts) => conclude(criterion.rule, inPaper(paper), advise()),
    }
    : {
      ...criterion,
      exhaustive,
      advise,
      detect: (facts: Facts) => conclude(criterion.rule, inPackage(facts), advise()),
    };
}

function inPaper({ text }: PaperFacts): Searched {
  return { name: text.name, mentions: (phrases) => text.find(phrases), files: () => [] };
}

function inPackage({ docs, tree }: Facts): Searched {
  return {
    name: docs.scope,
    mentions: (phrases) => docs.find(phrases, { code: true, within: docs.all }),
    files: (names) =>
      tree.entries.filter(({ path, name }) =>
        names.some((wanted) => fitsPattern((wanted.includes("/") ? path : name).toLowerCase(), wanted.toLowerCase()))
      ).map((entry) => ({ entry })),
  };
}

function conclude(rule: VenueRule | undefined, searched: Searched, fix: string): Conclusion {
  const { files = [], mentions = [], no_files = [], no_mentions = [], if_mentions = [], settles = true } = rule ?? {};
  const doubts = [!settles && "the venue leaves the last word to a jury or a person"];
  const said = (phrases: readonly string[]): Places => phrases.length > 0 ? searched.mentions(anyPhrase(phrases)) : [];
  const quoted = (phrases: readonly string[]): string[] => phrases.map((phrase) => `"${phrase}"`);
  if (if_mentions.length > 0 && said(if_mentions).length === 0) {
    return notApplicable(`Searched ${searched.name} for ${listOf(quoted(if_mentions))}, and found none.`, {
      doubts,
    });
  }
  const forbidden = [...searched.files(no_files), ...said(no_mentions)];
  const unwanted = listOf([...no_files, ...quoted(no_mentions)]);
  if (forbidden.length > 0) {
    return fail({
      doubts,
      problems: forbidden.map((place) => ({
        kind: "forbidden-by-venue",
        subject: "",
        place,
        message: "has what the venue forbids",
        fix,
        certain: settles,
      })),
      headline: "has what the venue forbids",
      reason: `The venue forbids ${unwanted}.`,
      places: forbidden,
    });
  }
  const wanted = listOf([...files, ...quoted(mentions)]);
  const found = [...searched.files(files), ...said(mentions)];
  if (found.length > 0) {
    return pass({
      doubts,
      headline: "has what the venue asks for",
      reason: `Found one of ${wanted}.`,
      places: found,
    });
  }
  if (wanted) {
    const where = [files.length > 0 && "the package's files", mentions.length > 0 && searched.name].filter(Boolean)
      .join(" and ");
    const reason = `Searched ${where} for ${wanted}, and found none.`;
    return fail({
      doubts,
      byAbsence: mentions.length > 0,
      headline: `has none of ${wanted}`,
      reason,
      places: [],
    });
  }
  if (unwanted) {
    return pass({
      doubts,
      headline: "has nothing that the venue forbids",
      reason: `Found none of ${unwanted}.`,
      places: [],
    });
  }
  const reason = "The venue gives no rule for this, so only a jury or a person can decide it.";
  return {
    lean: "undecided",
    doubts: ["the venue gives no rule for it"],
    headline: "needs a jury or a person to decide",
    reason,
    places: [],
  };
}

/** Whole words, in any letter case. */
function anyPhrase(phrases: readonly string[]): RegExp {
  const sources = phrases.map((phrase) => escapePattern(phrase).replace(/\s+/g, "\\s+"));
  return new RegExp(`(?<![\\p{L}\\d])(?:${sources.join("|")})(?![\\p{L}\\d])`, "iu");
}
