import { type ArtifactCriterion, type Conclusion, fail, type IsJudged, notApplicable, pass } from "../detector.ts";
import { hintsAt, UNFOLLOWED_LINK, UNWEIGHED_REASON } from "../doubts.ts";
import { openingOf } from "../facts/data/data.ts";
import type { Table } from "../facts/data/tables.ts";
import { phraseOf, readingOf } from "../facts/docs/sentences.ts";
import { objectionTo } from "../facts/text/stance.ts";
import { DATA, phrases } from "../facts/text/word-lists.ts";
import type { Facts } from "../facts/facts.ts";
import { generatesText, modelSigns } from "../facts/study/packs.ts";
import { spacedWords } from "../../core/package/names.ts";
import { anyOf } from "../facts/words.ts";
import { headerRow, saidOfData, withoutAddresses } from "../readings.ts";

export const rawData: ArtifactCriterion = {
  id: "raw-data",
  topic: "Data and Artifact Availability",
  subtopic: "Data Integrity & Privacy",
  scope: "artifact",
  question: "Are the study's own observations kept at the level they were recorded?",
  additional_information: "Summaries cannot be analysed again in another way; records can.",
  input_needed: "Shipped tables and measurement files, and what the docs say about collecting or withholding them.",
  detection_strategy:
    "Decide whether the study collected data of its own, then look for one record per response, item or run.",
  success_failure_conditions: {
    applies:
      "Not applicable when the package shows no collected or measured data of its own, or the docs explain why they " +
      "are withheld.",
    pass: "Per-response, per-item or per-run records are shipped or directly linked. De-identified records count.",
    fail: "Only averages, summary tables or plots. Workflow inputs that are missing belong to data-available.",
  },
  sources: ["dcas", "sigsoft-osp", "sigsoft-es"],
  rests_on: ["docs", "data", "files"],
  detect,
  advise: ({ docs }) =>
    `Ship the records behind the summaries, one row per response, item or run, with identifiers removed. If they cannot be shared, say why in ${docs.readmeName}.`,
};

const SUMMARY = phrases(`
  mean, avg, average*, median, std, sd, stdev, summary, summaries, aggregate*, total, totals, stats, statistics, percent*`);
const OWN_COLLECTION = phrases(`
  we collected, we measured, we surveyed, we interviewed, we mined, we recorded, we conducted, we annotated, we labelled,
  we labeled, we manually, we ran, we scraped, we gathered, we have collected, raw results, raw measurements,
  raw responses, raw logs, raw output*, our data, our dataset, our measurements, our observations, experimental data*,
  collected data*, mined data*, measured data`);
const MEASURES = phrases("data, dataset*, measure*, benchmark*, results");
const WITHHELD = phrases(`
  not included, not shared, not released, not published, not available, not be included, not be shared, not be released,
  cannot be, cannot share, cannot release, cannot publish, can't share, may not share, unable to share, withheld,
  withhold, confidential, excluded, omitted`);
const RECORDS = anyOf(DATA, phrases("raw, individual, recordings"));
const REASON = phrases(`
  privacy, anonym*, protocol, consent, confidential*, ethic*, irb, agreement*, proprietary, sensitive, licen*, gdpr, nda`);
const REUSED = phrases(`
  downloaded from, obtained from, taken from, retrieved from, come from, comes from, extracted from, drawn from,
  publicly available, data source*, data availability, benchmark dataset*, public dataset*, et al`);
const ARCHIVE = /zenodo|figshare|osf\.io|dryad|hdl\.handle|handle\.net|dataverse|10\.5281/;
const OF_A_MODEL = /\b(?:models?|LLMs?|prompt\w*|responses|outputs|generations|completions)\b|GPT/i;

function detect(facts: Facts, isJudged?: IsJudged): Conclusion {
  const { data, docs, study, links, code, tree } = facts;
  const collecting =
    facts.sentences.ask("own-data", docs.find(OWN_COLLECTION).map((hit) => readingOf(hit, objectionTo(phraseOf(hit)))))
      .places;
  const own = [...collecting, ...study.participants];
  const isSummary = ({ entry, fields }: Table): boolean =>
    SUMMARY.test(spacedWords(entry.name)) ||
    fields.filter((field) => SUMMARY.test(spacedWords(field))).length * 3 > fields.length;
  const records = data.tables.filter((table) =>
    !isSummary(table) && (table.rowCount >= 8 || table.rows.length === 0 || study.participants.length > 0)
  );
  const places = records.slice(0, 2).map(openingOf);
  const [withheld] = facts.sentences.ask(
    "data-withheld",
    docs.find(WITHHELD).filter(({ sentence }) => RECORDS.test(sentence)).map((hit) =>
      readingOf(hit, REASON.test(hit.passage.text) ? undefined : "gives no reason")
    ),
  ).places;
  if (withheld && (records.length === 0 || own.length === 0)) {
    return notApplicable("The docs explain why the records are withheld.", {
      doubts: [UNWEIGHED_REASON],
      places: [withheld],
    });
  }
  if (data.files.length === 0) {
    const [link] = links.filter(({ sentence, target }) =>
      /^\w+:/.test(target) && (/\b(?:raw|our|benchmark) (?:data|results|output)/i.test(sentence) ||
        ARCHIVE.test(target) &&
          /\b(?:data(?:sets?)?|results|outputs?)\b/i.test(withoutAddresses(sentence)))
    );
    if (link) {
      return pass({
        doubts: [UNFOLLOWED_LINK],
        headline: "links the study's records",
        reason: `${link.entry.path} links the study's data.`,
        places: [link],
      });
    }
    if (study.participants.length === 0) {
      return notApplicable("The package shows no collected or measured data of its own.", {
        doubts: [
          hintsAt("data that the authors collected", own),
          tree.withRole("figure").length > 0 && "its figures may show the study's own data",
          docs.find(MEASURES).length > 0 && "the docs speak of data or results, which may be the study's own",
        ],
        places: [...own.slice(0, 2), ...docs.about(MEASURES)],
      });
    }
  } else if (own.length === 0 && !records.some(({ entry }) => entry.traits.results && code.languages[0] !== "Stata")) {
    const reused = docs.find(REUSED).filter((hit) =>
      /data/i.test(`${hit.passage.section} ${hit.sentence} ${hit.entry.folder}`)
    );
    // Studies in these tools seldom collect their own data without saying so.
    const isSecondary = /^(?:Stata|MATLAB|Julia)$/.test(code.languages[0] ?? "");
    if (reused.length > 0 || isSecondary || study.trainsNetwork.length > 0 || data.tables.length === 0) {
      return notApplicable("The data seem to come from other sources, with no observations of the study's own.", {
        doubts: ["some of the data may be the study's own"],
        places: [...reused.slice(0, 3), ...places],
      });
    }
  }
  if (records.length > 0 || (data.files.length > 0 && data.tables.length === 0)) {
    return pass({
      doubts: [
        study.participants.length === 0 && "the records may not be the study's own observations",
        !records.some(({ rowCount }) => rowCount >= 20) && "with so few rows in sight, they may be summaries",
      ],
      headline: "holds one record per row; check that these are the study's own observations",
      reason: `Records are shipped one by one, as in ${(records[0]?.entry ?? data.files[0]!).path}.`,
      places: [...places, ...own.slice(0, 2), ...saidOfData(docs)],
    });
  }
  const prompts = modelSigns(facts);
  if (
    isJudged?.("llm-raw-outputs") && prompts.length > 0 && generatesText(facts) && study.participants.length === 0 &&
    collecting.every(({ text }) => OF_A_MODEL.test(text))
  ) {
    const reason = "The study's only observations seem to be a model's responses, which belong to llm-raw-outputs.";
    return notApplicable(reason, {
      doubts: ["the study may have other observations too"],
      places: [...prompts.slice(0, 2), ...collecting],
    });
  }
  return fail({
    doubts: [
      data.tables.length > 0
        ? "summaries are told from records only by their names and sizes"
        : "the records may be shared elsewhere",
    ],
    headline: data.tables.length > 0 ? "holds only summaries" : "shows a study with people, but no records are shipped",
    reason: "The package shows data of its own, but no table holds one record per response, item or run.",
    places: [
      ...data.tables.slice(0, 3).map(headerRow),
      ...own.slice(0, 2),
    ],
  });
}
