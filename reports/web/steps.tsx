/** The steps, drawn with the files that flow between them. The words say all that the lines show. */
import type { Child } from "hono/jsx";
import { doubtOf, type Route, type RouteStep, stateWord, type StepState } from "../../core/model/route.ts";
import { folded, foldLine, sourceOf } from "../route.ts";
import { plural, problemGist, READY_NOTE } from "../wording.ts";
import { type FileRow, type Flow, flowOf, marginsOf } from "./flow.ts";
import { Gist, Section, type View } from "./parts.tsx";

const SHOWN_STEPS = 8;
/** About a line of files on a laptop. */
const SHOWN_FILE_CHARACTERS = 110;
const SHOWN_PROBLEMS = 2;
const SHOWN_READERS = 4;
const MAX_COMMAND_LENGTH = 240;

export const STATE_TONES: Record<StepState, string> = {
  "stops": "is-fail",
  "may stop": "is-undecided",
  "unknown": "is-open",
  "ready": "is-pass",
};

const ROW_TITLES: Record<FileRow["kind"], string> = {
  shipped: "Reads, shipped",
  received: "Reads, from",
  produced: "Reads, generated",
  linked: "Reads, to download",
  restricted: "Reads, withheld",
  missing: "Reads, not found",
  unknown: "Reads, origin unknown",
  passed: "Writes, for",
  output: "Writes",
};

interface Drawing {
  flow: Flow;
  /** Each problem's number on the to-do list, by its id. */
  items: ReadonlyMap<string, number>;
}

export function Steps({ route: { steps, inferred }, items }: { route: Route; items: Drawing["items"] }): View | null {
  const flow = flowOf(steps);
  const lanes = Math.max(0, ...flow.lines.map(({ lane }) => lane + 1));
  const hasUnknowns = steps.some(({ reads, writes }) => [...reads, ...writes].some((path) => path.includes("*")));
  const list = (some: RouteStep[]): View => (
    <ol start={some[0]!.number}>{some.map((step) => <Step step={step} flow={flow} items={items} />)}</ol>
  );
  const passing = ({ number }: RouteStep): string[] =>
    flow.lines.filter(({ from, to }) => from < number && number <= to).map(({ lane }) => `lane-${lane} passes`);
  return (
    <Section title="Steps" items={steps}>
      <p class="soft">
        {inferred} {steps.some((step) => stateWord(step) === "ready") && READY_NOTE}
        {hasUnknowns && " A * stands for what only a real run would tell."}{" "}
        <a class="on-screen" href="#to-do">Skip to the to-do list</a>
      </p>
      <div class={`card route lanes-${lanes}`}>
        {folded(steps, SHOWN_STEPS).map(({ steps, isFolded }) =>
          isFolded
            ? (
              <details class="fold">
                <summary class="beside">
                  <Margin marks={passing(steps[0]!)} />
                  <span>{foldLine(steps)}</span>
                </summary>
                {list(steps)}
              </details>
            )
            : list(steps)
        )}
      </div>
    </Section>
  );
}

function Step({ step, flow, items }: Drawing & { step: RouteStep }): View {
  const { number, state, command, folder, problems } = step;
  const rows = flow.rows.get(step)!;
  const [beside, ...besideRows] = marginsOf(step, rows, flow.lines);
  const characters = [...command];
  const hidden = problems.length - SHOWN_PROBLEMS;
  return (
    <li id={`step-${number}`}>
      <div class="beside">
        <Margin marks={beside!} />
        <div class="task">
          <span class={`number ${STATE_TONES[state]}`}>
            <span class="unseen">Step&nbsp;</span>
            {number}
          </span>
          <div class="command">
            <code>{characters.slice(0, MAX_COMMAND_LENGTH).join("")}</code>
            {characters.length > MAX_COMMAND_LENGTH && (
              <More title="the rest">
                <code>{characters.slice(MAX_COMMAND_LENGTH).join("")}</code>
              </More>
            )} <span class={`chip ${STATE_TONES[state]}`}>{stateWord(step)}</span>
          </div>
          <small>{folder !== "." && <div>in {folder}/</div>} {sourceOf(step)}</small>
          {problems.slice(0, SHOWN_PROBLEMS).map((problem, at) => (
            <p>
              <Gist {...problemGist(problem)} />.{" "}
              <a class="whole" href={`#item-${items.get(problem.id)}`}>See item {items.get(problem.id)}</a>
              {hidden > 0 && at === SHOWN_PROBLEMS - 1 && <small>, and {plural(hidden, "more problem")}</small>}
            </p>
          ))}
          {state === "unknown" && !step.ran && <p class="soft">It {doubtOf(step)}.</p>}
        </div>
      </div>
      {rows.map((row, at) => (
        <div class="beside">
          <Margin marks={besideRows[at]!} />
          <Files {...row} />
        </div>
      ))}
    </li>
  );
}

function Margin({ marks }: { marks: string[] }): View {
  return <span class="margin" aria-hidden="true">{marks.map((mark) => <span class={mark} />)}</span>;
}

function Files({ kind, paths, steps }: FileRow): View {
  const list = (some: string[]): View[] =>
    some.map((path) => (
      <>
        <code>{path}</code>
        {" "}
      </>
    ));
  let room = SHOWN_FILE_CHARACTERS;
  const fitting = Math.max(1, paths.filter((path) => (room -= path.length + 4) >= 0).length);
  const shown = paths.length > fitting + 1 ? fitting : paths.length;
  const links = steps.slice(0, SHOWN_READERS).map((step, at) => [at > 0 && ", ", <a href={`#step-${step}`}>{step}</a>]);
  return (
    <div class={`files ${kind}`}>
      <span>
        {ROW_TITLES[kind]}
        {steps.length > 0 && [steps.length > 1 ? " steps " : " step ", links]}
        {steps.length > SHOWN_READERS && ` and ${steps.length - SHOWN_READERS} more`}
      </span>{" "}
      <div>
        {list(paths.slice(0, shown))}
        {shown < paths.length && <More title={`${paths.length - shown} more`}>{list(paths.slice(shown))}</More>}
      </div>
    </div>
  );
}

function More({ title, children }: { title: string; children: Child }): View {
  return (
    <details class="more">
      <summary>{title}</summary>
      {children}
    </details>
  );
}
