import { type ArtifactCriterion, type Conclusion, notApplicable, pass } from "../detector.ts";
import { MAY_APPLY, mayNotCover } from "../doubts.ts";
import { type Hit, isReadme, surroundings } from "../facts/docs/docs.ts";
import type { Link } from "../facts/docs/links.ts";
import { phraseOf, readingOf } from "../facts/docs/sentences.ts";
import { DATA, phrases } from "../facts/text/word-lists.ts";
import { QUESTIONS } from "../questions/questions.ts";
import { objectionTo } from "../facts/text/stance.ts";
import { unsaid } from "../unsaid.ts";
import type { Facts } from "../facts/facts.ts";
import { anyOf, listOf, uniqueBy } from "../facts/words.ts";
import { saidOfData, withoutAddresses } from "../readings.ts";

export const dataProvenance: ArtifactCriterion = {
  id: "data-provenance",
  topic: "Documentation",
  subtopic: "Data",
  scope: "artifact",
  question: "Do the docs say where each input dataset came from?",
  additional_information: "Provenance lets a reader judge the data and fetch or collect them again.",
  input_needed: "Passages of the docs on where data come from: providers, links, citations, collection methods and " +
    "generators.",
  detection_strategy:
    "Establish that data are shipped or read, then look for passages that join a dataset to a source or to a way " +
    "of collecting it.",
  success_failure_conditions: {
    applies: "Not applicable when the package neither ships nor reads data.",
    pass: "External data: provider or dataset name, plus a citation, link, version or retrieval date. Own data: how, " +
      "and from whom or what, they were collected. Synthetic data: the generator is named.",
    fail: '"Data are in the data folder"; "mined from GitHub" with no selection rule or project list; origin left to ' +
      "the paper.",
  },
  sources: ["ssde", "dcas", "pineau"],
  rests_on: ["docs"],
  fixed_by: "Data sources",
  detect,
  advise: ({ docs, data }) =>
    `In ${docs.readmeName}, add a "Data" section that says where ${
      data.files.length > 0 ? listOf(data.files.map(({ path }) => path), 2) : "each dataset"
    } came from: the provider with a link or citation, or how, when and from whom you collected it.`,
};

const DATA_WORD = anyOf(DATA, phrases("benchmark, repositories, projects, interviews, simulation*, results"));
const GOT = phrases(`
  collected, gathered, obtained, downloaded, retrieved, extracted, mined, scraped, crawled, sampled, recruited, measured,
  recorded, taken, drawn, derived, sourced, come, comes, came, stem, stems, originate*, provided, supplied, compiled,
  digitised, digitized, pulled, fetched, generated, simulated, synthesised, synthesized, produced, captured, logged, copied, crawling`);
const WHENCE = phrases("from, by, via, using, through, at, between, during, with");
const ORIGIN = phrases(`
  we collected, we conducted, we surveyed, we interviewed, we mined, we recruited, we measured, we scraped, we gathered,
  we counted, we recorded, we downloaded, source:, sources:, courtesy of, available from, available at,
  available through, available on, is synthetic, are synthetic, is from, are from, we got, we reuse, we use the,
  snapshot of, wave of, accessed`);
/** Who took part, or how they were reached. */
const SAMPLE = anyOf(
  phrases("recruit*, invit*, mailing list*, prolific, mturk, mechanical turk, panel, distributed, sent to, volunteers"),
  /\b\d{1,6} (?:\w+ ){0,2}(?:participants|respondents|students|developers|subjects|practitioners|people|adults|teachers|raters|coders|experts)\b/,
);
const CITES = /https?:\/\/|\b10\.\d{4,}\/|\bet al\b|\((?:19|20)\d\d\)|\b[A-Z][a-z]+,? \(?(?:19|20)\d\d\b/;
/** Links to the authors' own copy of the data say where they are, not where they came from. */
const OWN_COPY = /drive\.google|dropbox|onedrive|shields\.io|arxiv\.org|\.(?:png|svg)\b/;
const OF_SOFTWARE = phrases("install*, requirement*, depend*, licen*, cite, citation, software, contact");
const HINTS = phrases(
  QUESTIONS.get("data-origin")!.cues,
  "generat*, simulat*, select*, conduct*, participants, survey*",
);
const LACKS_SAMPLE = "does not say who took part, or how they were reached";
const LACKS = "gives no provider with a link or citation, and no method of collection";

function detect({ docs, data, study, links, accesses, sentences }: Facts): Conclusion {
  const fetches = accesses.some(({ kind, path }) => kind === "fetch" && !/git|aws|\.sh$/.test(path));
  const isUnspoken = docs.find(/\bdata(?:sets?)?\b/i).length === 0 && !fetches && study.trainsNetwork.length === 0;
  if (data.files.length === 0 && (isUnspoken || (study.readsData.length === 0 && !fetches))) {
    return notApplicable("The package neither ships nor reads data.", {
      doubts: [MAY_APPLY],
      places: saidOfData(docs),
    });
  }
  const isAboutSoftware = (hit: Hit): boolean =>
    OF_SOFTWARE.test(hit.passage.heading) &&
    !/data/i.test(hit.passage.heading);
  const isAboutData = (hit: Hit): boolean =>
    (DATA_WORD.test(withoutAddresses(`${surroundings(hit)} ${hit.passage.text}`)) || hit.entry.traits.data) &&
    !isAboutSoftware(hit);
  const within = docs.all.filter((doc) => docs.guides.includes(doc) || doc.entry.ending === "rd");
  const told = [
    ...docs.find(ORIGIN, { within }),
    ...docs.find(GOT, { within }).filter((hit) =>
      WHENCE.test(phraseOf(hit).after.slice(0, /^(?:generat|produc)/i.test(hit.match[0]) ? 12 : 60))
    ),
  ].filter(isAboutData);
  // Citation metadata only repeats the title, which would then count twice.
  const prose = docs.guides.filter(({ entry }) =>
    entry.role === "doc" && entry.ending !== "cff" && (entry.file.form === "text" || isReadme(entry))
  );
  const hinted = docs.find(HINTS, { within: prose }).filter((hit) =>
    hit.passage.kind !== "heading" && isAboutData(hit)
  );
  const linked = links.filter((link) =>
    /^\w+:/.test(link.target) && !OWN_COPY.test(link.target) && !isAboutSoftware(link) &&
    (/\bdata(?:sets?)?\b|corpus/i.test(`${link.passage.heading} ${withoutAddresses(link.sentence)}`) ||
      link.entry.traits.data)
  );
  const cited = told.filter(({ passage }) => CITES.test(passage.text));
  const isHeaded = (hit: Hit): boolean => /\bdata/i.test(hit.passage.heading);
  const signs = uniqueBy([...cited, ...told, ...linked, ...hinted], ({ passage }) => passage);
  // Of people's answers, the origin is who was asked.
  const lacksSample = study.participants.length > 0 && cited.length + linked.length === 0 &&
    docs.find(SAMPLE, { within: docs.all, most: 1 }).length === 0;
  const origins = sentences.ask(
    "data-origin",
    signs.map((hit) => {
      const isEnough = signs.length >= 3 || cited.includes(hit) ||
        (told.includes(hit) && (isHeaded(hit) || isSpecific(hit)));
      const lacks = objectionTo(phraseOf(hit)) ?? (lacksSample ? LACKS_SAMPLE : isEnough ? undefined : LACKS);
      // A mere hint is no near miss.
      return {
        ...readingOf(hit, lacks),
        lacks: told.includes(hit) || linked.includes(hit as Link) ? lacks : undefined,
      };
    }),
  );
  if (origins.places[0]) {
    return pass({
      doubts: [mayNotCover("dataset")],
      headline: "says where data came from; check that it covers each dataset",
      reason: `${origins.places[0].path} joins the data to a source or to a way of collecting them.`,
      places: origins.places.slice(0, 5),
    });
  }
  return unsaid(origins, {
    headline: "does not say where the data came from",
    searched: `${docs.scope} for the origin of the data that the package ${data.files.length > 0 ? "ships" : "reads"}`,
    lacks: LACKS,
    places: [...saidOfData(docs), ...data.samples],
  });
}

/** After its verb, it names someone, counts something or gives a date. "From GitHub" alone selects nothing. */
function isSpecific(hit: Hit): boolean {
  const { text, after } = phraseOf(hit);
  const rest = withoutCode(after).replace(/\b(?:GitHub|Figure|Table|Section|RQ) ?\d{0,2}/g, "");
  if (!DATA.test(withoutCode(hit.sentence)) || /^(?:avail|produc|generat|provided)/i.test(text)) return false;
  return /synthe|simulat/i.test(text) ? after.includes("`") : /\s(?:[A-Z][A-Za-z]{2}|\d\d)/.test(rest.slice(0, 120));
}

function withoutCode(text: string): string {
  return withoutAddresses(text).replace(/`[^`]{0,200}`/g, "");
}
