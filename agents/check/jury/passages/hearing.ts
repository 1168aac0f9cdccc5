/** The vote on passages. What has been cast can be read at any time, also after a fault. */
import type { Finding } from "../../../../core/model/finding.ts";
import type { JuryRequest, JuryResult, PassageSource } from "../../../../core/model/jury.ts";
import type { Answer, OpenQuestion, Prose } from "../../../../core/model/question.ts";
import { answersOf, bearsOn, byWords, majorityOn, type PassagePoll } from "../../../../core/model/reading.ts";
import { QUESTIONS } from "../../../../criteria/questions/questions.ts";
import type { Juror } from "../deliberate.ts";
import type { JurorProcess } from "../juror-process.ts";
import { defaultVotes } from "../seating.ts";
import { Candidates, rounded } from "./candidates.ts";
import { casesOn, ReaderExam, type ReaderQualification } from "./examine.ts";
import { Odds, type OddsCall, probabilityOf, readerMessages } from "./odds.ts";

/** For each question, the most passages that readers are asked about. */
const MAX_READ = 4;

export class Hearing {
  readonly polls: PassagePoll[] = [];
  readonly calls: OddsCall[] = [];
  readonly qualifications: (ReaderQualification & { model: string })[] = [];
  #process: JurorProcess;
  #request: JuryRequest;
  #source: PassageSource;
  #candidates: Candidates;
  #first: Finding[];
  #findings: Finding[];
  #opened = new Set<string>();

  constructor(process: JurorProcess, request: JuryRequest, source: PassageSource, candidates: Candidates) {
    this.#process = process;
    this.#request = request;
    this.#source = source;
    this.#candidates = candidates;
    this.#findings = this.#first = request.dossiers.map(({ finding }) => finding).filter((it) => it.questions?.length);
  }

  /** The digest of the classifier's weights, if it voted. */
  get classifier(): string | null {
    return this.#candidates.classifier?.digest ?? null;
  }

  /** Opens the polls on the questions that the answers so far raise, and returns those that are new. */
  async open(readersOf: (prose: Prose) => Juror[]): Promise<PassagePoll[][]> {
    await this.#judgeAgain();
    const asked = this.#findings.flatMap(({ questions = [] }) => questions);
    const opened: PassagePoll[][] = [];
    for (const [key, same] of Map.groupBy(asked, ({ question, prose }) => `${question} ${prose}`)) {
      const readers = readersOf(same[0]!.prose).map((juror) => this.#wordingsFor(juror, same[0]!.question)).filter(
        Boolean,
      );
      if (readers.length === 0 || this.#opened.has(key)) continue;
      this.#opened.add(key);
      const open: OpenQuestion = {
        ...same[0]!,
        candidates: [...new Map(same.flatMap((it) => it.candidates).map((it) => [it.id, it])).values()],
      };
      const polls = (await this.#candidates.pollsOn(open)).map((poll) => {
        const voices = poll.ballots.length;
        const most = readers.reduce((sum, wordings) => sum + wordings, voices);
        // With fewer than three seats, nobody could outvote the rules.
        return {
          ...poll,
          seats: Math.min(most, Math.max(3, this.#request.votes ?? defaultVotes(voices + readers.length))),
        };
      });
      this.polls.push(...polls);
      if (polls.length > 0) opened.push(polls);
    }
    return opened;
  }

  /** Has one reader vote in one wording, on those of a question's polls where that could change a verdict. */
  async hear(juror: Juror, wording: number, polls: PassagePoll[]): Promise<void> {
    const { question } = polls[0]!;
    const words = QUESTIONS.get(question)!.wordings[wording - 1];
    if (words === undefined) return;
    const odds = new Odds(juror, this.#request.memory, "ballot");
    const waiting = polls.filter(isUndecided);
    for (let read = 0; read < MAX_READ; read++) {
      const poll = await this.#nextThatMatters(waiting, polls);
      const exam = poll && await this.#examine(juror, question, wording);
      // A model that the user named is heard once, as advice, even where it does not count.
      const advises = read === 0 && wording === 1 && this.#request.models.length > 0;
      const counted = exam?.qualified || this.#request.trust;
      if (!poll || !exam || !(counted || advises)) return;
      waiting.splice(waiting.indexOf(poll), 1);
      this.#report(juror, poll);
      const messages = readerMessages(words, poll.passage);
      const call = odds.recall(messages) ?? await odds.ask(this.#process, messages);
      this.calls.push(call);
      poll.ballots.push({
        juror: "reader",
        model: juror.name,
        wording,
        ...call.log_odds === null ? { vote: "unreadable" } : {
          vote: call.log_odds >= exam.threshold ? "yes" : "no",
          ...rounded({ probability: probabilityOf(call.log_odds), threshold: probabilityOf(exam.threshold) }),
        },
        counted,
      });
      this.#request.onReading?.(poll);
    }
  }

  /** Judges once more, with all the answers. */
  async result(): Promise<Pick<JuryResult, "readings" | "findings">> {
    if (this.polls.length === 0) return {};
    await this.#judgeAgain();
    const readings = { polls: this.polls, answers: answersOf(this.polls), first_findings: this.#first };
    return { readings, findings: this.#findings };
  }

  async #judgeAgain(): Promise<void> {
    if (this.polls.length > 0) this.#findings = await this.#judge(this.#first, answersOf(this.polls));
  }

  #judge(findings: Finding[], answers: Answer[]): Promise<Finding[]> {
    return this.#source.judge(findings.map(({ criterion }) => criterion), answers);
  }

  /**
   * A detector takes a millisecond, and a reader seconds. So the detectors are first asked whether a verdict would
   * change if the rules were overruled on all the waiting passages that they accept, or on all that they reject, alone
   * or together with what waits elsewhere.
   */
  async #nextThatMatters(waiting: PassagePoll[], polls: PassagePoll[]): Promise<PassagePoll | undefined> {
    if (waiting.length === 0) return undefined;
    const findings = this.#findings.filter((finding, at) => bearsOn(polls[0]!, finding, this.#first[at]!));
    const leansIf = async (overruled: PassagePoll[]): Promise<string> => {
      const reversed = overruled.map((poll) => (
        { question: poll.question, passage: poll.passage.id, yes: !byWords(poll), sure: true }
      ));
      return (await this.#judge(findings, [...answersOf(this.polls), ...reversed])).map(({ lean }) => lean).join();
    };
    const elsewhere = this.polls.filter((poll) => !polls.includes(poll) && isUndecided(poll));
    for (const others of elsewhere.some((poll) => bearsOn(poll, ...findings)) ? [[], elsewhere] : [[]]) {
      const leans = await leansIf(others);
      for (const group of [waiting.filter((poll) => !byWords(poll)), waiting.filter(byWords)]) {
        if (group.length === 0 || await leansIf([...others, ...group]) === leans) continue;
        // One that is enough by itself spares asking about those that are not.
        for (const poll of group.length > 1 ? group : []) if (await leansIf([...others, poll]) !== leans) return poll;
        return group[0];
      }
    }
    return undefined;
  }

  /** In how many wordings a reader may yet count. */
  #wordingsFor(juror: Juror, question: string): number {
    if (casesOn(question).length === 0) return 0;
    const exam = new ReaderExam(juror, this.#request.memory);
    return QUESTIONS.get(question)!.wordings.filter((_, at) => {
      if (!exam.isMeasured) return true;
      const { qualified } = exam.standing(question, at + 1);
      return qualified === undefined ? at === 0 : qualified || this.#request.trust;
    }).length;
  }

  /** A check examines a further wording only where the first qualified, and none of a model whose results are shipped. */
  async #examine(juror: Juror, question: string, wording: number): Promise<ReaderQualification | undefined> {
    const known = (it: typeof this.qualifications[number]): boolean =>
      it.model === juror.name && it.question === question && it.wording === wording;
    if (this.qualifications.some(known)) return this.qualifications.find(known);
    const exam = new ReaderExam(juror, this.#request.memory);
    const result = wording === 1 || (!exam.isMeasured && exam.standing(question, 1).qualified)
      ? await exam.take(this.#process, question, wording, { onProgress: this.#request.onProgress })
      : exam.standing(question, wording);
    if (result.qualified === undefined) return undefined;
    this.qualifications.push({ model: juror.name, ...result });
    return result;
  }

  #report(juror: Juror, { question }: PassagePoll): void {
    const left = Math.min(this.polls.filter(isUndecided).length, MAX_READ * this.#opened.size);
    const timed = this.calls.filter(({ reused }) => !reused);
    const spent = timed.reduce((sum, { seconds }) => sum + seconds, 0);
    this.#request.onProgress?.({
      stage: "voting",
      model: juror.name,
      criterion: question,
      done: this.calls.length,
      total: this.calls.length + left,
      secondsLeft: timed.length > 0 ? Math.round(spent / timed.length * left) : null,
    });
  }
}

/** The empty seats could still overrule the rules. */
function isUndecided(poll: PassagePoll): boolean {
  const counted = poll.ballots.filter((ballot) => ballot.counted);
  const against = counted.filter(({ vote }) => vote === (byWords(poll) ? "no" : "yes")).length;
  return majorityOn(poll) === null && 2 * (against + poll.seats - counted.length) > poll.seats;
}
