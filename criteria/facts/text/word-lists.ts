/** The words that rules about prose share. A list is data: phrases between commas, where `*` stands for any ending. */
import { wordSet } from "../../../core/package/names.ts";
import { escapePattern } from "../words.ts";

/** Finds any of the phrases as whole words, in any letter case. A space also fits a hyphen, an underscore or emphasis. */
export function phrases(...lists: string[]): RegExp {
  const sources = lists.join(",").split(",").map((phrase) => phrase.trim()).filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((phrase) =>
      escapePattern(phrase).replaceAll("\\*", "[a-z]{0,12}").replaceAll(" ", "[\\s*_-]{1,3}").replaceAll("'", "['’]")
    );
  return new RegExp(`(?<![a-z\\d])(?:${sources.join("|")})(?![a-z\\d])`, "i");
}

export const DATA: RegExp = phrases(`
  data, dataset*, database*, microdata, corpus, corpora, benchmarks, survey, surveys, responses, samples, measurements,
  records, observations, images, transcripts, csv, dta, xlsx`);

/** What only a computer does, or is given to do. */
export const SOFTWARE: RegExp = phrases(`
  script*, code, notebook*, program, programs, pipeline*, command*, do file*, job, jobs, runtime*, run time*,
  running time*, wall clock, wall time, execut*, comput*, reproduc*, replicat*, rerun*, re run*, to run, full run,
  whole run, complete run, entire run, each run, one run, cpu*, gpu*, cores, laptop*, desktop*, machine, epoch*, knit*,
  finishes, py, ipynb, rmd, sh, jl, python, rscript`);

/** What may be a computer's work, and may be people's. */
export const WORK: RegExp = phrases(`
  run, runs, ran, running, train*, fine tun*, experiment*, analys*, analyz*, simulat*, benchmark*, evaluat*, estimation,
  inference, fit, fits, fitting, sweep, step, steps, everything, process, processing, model, models, test, tests`);

/** What comes before a run, or only tries it out. */
export const SETUP: RegExp = phrases(`
  install*, download*, build, builds, building, compil*, set up, setting up, setup, clone, cloning, unzip*, unpack*,
  docker pull, docker image, the environment, python environment, conda environment, restoring, kick the t*, smoke, sanity, demo`);

/** People, and what they spend their time on. */
export const PEOPLE: RegExp = phrases(`
  participant*, respondent*, interview*, survey, surveys, questionnaire*, subjects, patient, patients, student*,
  volunteer*, annotator*, raters, coders, session, sessions, workshop*, fieldwork, field trial*, by hand, collection,
  collected, collecting, recruit*, approval, negotiat*, access to, apply for, application process, business days,
  working days, reply, respond, video, videos, talk, lecture*, recording, recordings, incubat*, to write, writing,
  wrote, to develop, developing, to read, reading this, reviewing`);

/** Bounds, intervals and points in time, which have a duration's form. */
export const LIMITS: RegExp = phrases(`
  timeout*, time out, times out, timed out, time limit*, time budget*, capped, killed, interval*, window,
  windows of, resolution, sleep*, pause*, expire*, valid for, per day, per week, per hour, each day,
  forecast*, horizon, lead time*, sampled, sampling rate, spans, spanning, covers, covering, in the next, in the last,
  in the past, daily, usage time`);

export const NEGATION: RegExp = phrases(`
  no, not, non, never, neither, nor, none, nothing, without, cannot, unable, lack, lacks, lacking, instead of,
  rather than, unlike, can't, won't, don't, doesn't, didn't, isn't, aren't, wasn't, weren't, haven't, hasn't, couldn't,
  shouldn't, wouldn't, needn't`);

/** The writer does not know, or only wishes. */
export const DOUBT: RegExp = phrases(`
  whether, unknown, unsure, not sure, no idea, don't know, do not know, not recall, not remember, forgot*, untested,
  maybe, perhaps, wish, someday, one day we, would be nice, would love, would like, plan to, planned, hope to, in future,
  in the future, future work`);

/** What was there once, or does not work. */
export const GONE: RegExp = phrases(`
  lost, broken, no longer, was removed, were removed, been removed, deleted, obsolete, outdated, deprecated, used to be`);

export const PROMISE: RegExp = phrases(`
  coming soon, to be added, to be released, to be announced, to be done, to be written, to be determined,
  to be measured, to be confirmed, will be added, will be released, will be uploaded, will be documented,
  will be made available, will be made publicly available, will be made freely available, will be available soon,
  will be available upon, will be available after, we will add, will follow soon, todo, tbd, tba, fixme, lorem ipsum`);

/** Words that cannot turn a sentence about running the code into one about something else. */
export const PLAIN_WORDS: ReadonlySet<string> = wordSet(`
  the a an this these all each every our we i you your it its of on in to for with and or at by from per as is are was
  were be been has have will should about around approximately approx roughly least up than less more under only total
  full whole entire complete main everything code script scripts notebook notebooks pipeline package artifact
  experiment experiments analysis analyses simulation simulations benchmark benchmarks evaluation training results
  figures tables run runs ran running execute executed execution reproduce reproducing reproduction replicate
  replicating replication need needs needed require requires required recommend recommended using use used uses
  single standard typical ordinary modern regular normal laptop desktop computer machine server workstation node
  cpu cpus gpu gpus core cores gb tb ram memory nvidia intel amd note`);
