import { type ArtifactCriterion, type Conclusion, fail, pass } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { giveawaysIn } from "../facts/identities.ts";
import { counted, listOf } from "../facts/words.ts";

export const anonymity: ArtifactCriterion = {
  id: "anonymity",
  pack: "anonymous",
  topic: "Double-blind Review",
  subtopic: "Double-blind Review",
  scope: "artifact",
  question: "Is the submission free of what would tell a reviewer who the authors are?",
  additional_information: "Venues with double-blind review may reject a submission that names its authors.",
  input_needed: "Credits, copyright lines, citation metadata, email addresses, home folders and clone addresses.",
  detection_strategy:
    "List each line of the docs, code, settings and logs that has one, and the paper's byline and own links.",
  success_failure_conditions: {
    applies: "Only in double-blind review, with --anonymous.",
    pass: "No author's name, email address, account or home folder appears. Placeholders and vendored code are fine.",
    fail: "A named copyright holder or author; a contact address; /home/NAME in code or a notebook's output.",
  },
  sources: ["sigsoft-osp", "neurips"],
  rests_on: ["docs", "code", "settings"],
  exhaustive: true,
  searches_waived_paths: true,
  detect,
  advise: () => 'In the copy for review, write "Anonymous" for each name, and remove the addresses and home folders.',
};

const MAX_CITED = 100;
/** A log or a notebook may repeat one home folder on thousands of lines, which one replacement removes. */
const MAX_ALIKE_IN_A_FILE = 50;

function detect(facts: Facts): Conclusion {
  const { giveaways, unread } = giveawaysIn(facts);
  if (giveaways.length === 0) {
    const reason =
      "Searched the docs, code, settings and logs for credits, email addresses, accounts and home folders, and found none. " +
      "A name in running text, an image or a file's metadata would be missed.";
    const { entries, gitFolders } = facts.tree;
    const signed = entries.filter(({ file, role }) => /document|workbook/.test(file.form) && role !== "figure");
    const doubts = [
      gitFolders.length > 0 && `whether ${listOf(gitFolders, 2)} is sent too, as each commit names its author`,
      signed.length > 0 && `whether the properties of ${listOf(signed.map(({ path }) => path), 2)} name an author`,
    ];
    return pass({ unread, doubts, headline: "seems not to name the authors", reason, places: [] });
  }
  const counts = [...Map.groupBy(giveaways, ({ kind }) => kind)].map(([kind, { length }]) =>
    `${counted(length, "line")} with ${kind === "email address" ? "email addresses" : `${kind}s`}`
  );
  const alike = Map.groupBy(giveaways, (place) => `${place.kind} ${"entry" in place ? place.entry.path : ""}`);
  const listed = [...alike.values()].flatMap((places) =>
    places.slice(0, MAX_ALIKE_IN_A_FILE).map((place, at) => ({
      place,
      later: at === MAX_ALIKE_IN_A_FILE - 1 ? places.length - MAX_ALIKE_IN_A_FILE : 0,
    }))
  );
  // A jury could not weigh these, since their text is withheld.
  return fail({
    headline: `${giveaways[0]!.note}, which may give the authors away`,
    reason: `Found ${listOf(counts)}. ` +
      "Credits in borrowed code and citations of other work are left out, where they can be told.",
    places: listed.map(({ place }) => place),
    problems: listed.map(({ place, later }) => ({
      kind: place.kind.replace(" ", "-"),
      subject: "",
      place,
      message: `${place.note}, which may give the authors away${
        later > 0 ? `, as do ${counted(later, "later line")}` : ""
      }`,
      fix: place.kind === "name" ? 'In the copy for review, write "Anonymous".' : "Remove it from the copy for review.",
      certain: true,
      blocks: place.kind === "email address" || place.kind === "home path",
    })),
    maxPlaces: MAX_CITED,
  });
}
