/** The workbench's pages for agents' runs. All that an agent wrote is shown as text. */
import type { AgentRun } from "../../core/model/harness/records.ts";
import type { RunResult, Status } from "../../core/model/harness/result.ts";
import { isError } from "../../core/model/harness/errors.ts";
import type { Bundle } from "../../core/store/bundle.ts";
import { sizeText } from "../../core/system/words.ts";
import { Facts, Section, Sheet, type View } from "../web/parts.tsx";
import { duration } from "../wording.ts";
import { money, percent } from "./figures.ts";
import style from "./run-page.css" with { type: "text" };
import { stepsOf } from "./transcript.ts";

export const RUN_STYLE: string = style;

const MAX_CHARACTERS = 100_000;
const MAX_STEPS = 2000;

export type ListedRun = AgentRun & { href: string };

export function RunList({ runs }: { runs: readonly ListedRun[] }): View {
  return (
    <Sheet name="Runs" head={["Run", "Agent", "Status", "Why", "Time", "Tokens"]}>
      {runs.map(({ href, task, name, model, command, status, failures, seconds, tokens, retried }) => (
        <tr>
          <th scope="row">
            <a href={href}>{task}</a>
          </th>
          <td>{name ?? command}{model && ` with ${model}`}</td>
          <td class="whole">
            <StatusChip status={status} />
            {retried && " made again"}
          </td>
          <td>{failures.join(", ").replaceAll("_", " ")}</td>
          <td class="whole">{seconds !== undefined && duration(seconds)}</td>
          <td class="whole">{tokens > 0 && tokens.toLocaleString("en")}</td>
        </tr>
      ))}
    </Sheet>
  );
}

export interface RunViewing {
  bundle: Bundle;
  /** Other scorings of this run, and the runs before and after it if it was made again. */
  related: { href: string; relation: string; summary: string }[];
  fileHref(name: string): string;
}

export function RunView({ bundle, related, fileHref }: RunViewing): View {
  const result = bundle.json("result.json") as RunResult;
  const { task_id, status, score, error, checks, artifacts, denials } = result;
  const textOf = (name: string): string => new TextDecoder().decode(bundle.bytes(name));
  const transcript = textOf("transcript.jsonl");
  const steps = transcript.trim() ? stepsOf(transcript) : [];
  const file = (name: string, title: string, note?: string): View => {
    const text = textOf(name);
    const isLog = name.endsWith(".log");
    const isKept = bundle.bytes(name) !== undefined;
    if (!text) {
      return (
        <p class="card">
          {title} <small>{isKept ? "is empty" : "is only in the run's folder"}</small>
        </p>
      );
    }
    return (
      <details class="card" open={text.length < 4000 && name !== "request.json"}>
        <summary>
          {title} <small>{note}</small>
        </summary>
        <pre>{shortened(text, isLog)}</pre>
        <a href={fileHref(name)}>Download</a>
      </details>
    );
  };
  const own = checks.filter(({ name, passed }) => !passed || !name.startsWith("artifact_evidence:"));
  return (
    <div class="agent-run">
      <h1>{task_id}</h1>
      <p>
        <StatusChip status={status} /> {score !== undefined && !isError(status) && `Score ${percent(score)}`}
      </p>
      {error && <p class="notice">{error}</p>}
      {denials.map(({ kind, target }) => <p class="notice">Denied: {kind} {target}</p>)}
      <Facts facts={factsOf(result)} />
      {related.map(({ href, relation, summary }) => (
        <p>
          <a href={href}>{relation}</a>: {summary}
        </p>
      ))}
      <Section title="Checks" items={own}>
        <Sheet name="Checks" head={["Check", "Result", "Detail"]}>
          {own.map(({ name, passed, detail }) => (
            <tr>
              <th scope="row">{name}</th>
              <td>
                <StatusChip status={passed ? "passed" : "failed"} />
              </td>
              <td>
                <pre>{detail}</pre>
              </td>
            </tr>
          ))}
        </Sheet>
      </Section>
      <div class="sides">
        <Section title="Transcript" items={steps}>
          {steps.slice(0, MAX_STEPS).map(({ role, text }) => (
            <div class={role === "assistant" ? "card spoken" : "card"}>
              {role && <strong>{role}</strong>}
              <pre>{shortened(text, false)}</pre>
            </div>
          ))}
          <a href={fileHref("transcript.jsonl")}>
            Download{steps.length > MAX_STEPS && `, with ${steps.length - MAX_STEPS} more messages`}
          </a>
        </Section>
        <section>
          {artifacts.length > 0 && <h2>Artifacts</h2>}
          {artifacts.map(({ path, size_bytes }) => file(`artifacts/${path}`, path, sizeText(size_bytes)))}
          <h2>Logs and request</h2>
          {["stdout.log", "stderr.log", "request.json"].map((name) => file(name, name))}
        </section>
      </div>
    </div>
  );
}

function StatusChip({ status }: { status: Status }): View {
  const kind = status === "passed" ? "pass" : isError(status) ? "undecided" : "fail";
  return <span class={`chip is-${kind}`}>{status.replace("_", " ")}</span>;
}

function factsOf({ telemetry, command, duration_seconds, run_id }: RunResult): [string, string][] {
  const { agent_name, agent_version, model, provider, model_cost_usd: cost, extra = {} } = telemetry ?? {};
  const counts = { "in all": telemetry?.token_usage, in: telemetry?.input_tokens, out: telemetry?.output_tokens };
  const facts: [string, string | undefined][] = [
    ["Agent", [agent_name, agent_version].filter(Boolean).join(" ")],
    ["Model", [model, provider && `(${provider})`].filter(Boolean).join(" ")],
    ["Command", command.join(" ")],
    ["Run", `${run_id}, ${duration(duration_seconds)}`],
    [
      "Tokens",
      Object.entries(counts).flatMap(([kind, count]) =>
        count === undefined ? [] : `${count.toLocaleString("en")} ${kind}`
      ).join(", "),
    ],
    ["Cost", cost === undefined ? undefined : money(cost)],
    ["Interventions", telemetry?.interventions.join("; ")],
    ...Object.entries(extra).map((
      [name, value],
    ): [string, string] => [name, typeof value === "string" ? value : JSON.stringify(value)]),
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}

/** A log tells most at its end. */
function shortened(text: string, keepEnd: boolean): string {
  if (text.length <= MAX_CHARACTERS) return text;
  const note = `[${(text.length - MAX_CHARACTERS).toLocaleString("en")} more characters in the download]`;
  return (keepEnd ? `${note}\n${text.slice(-MAX_CHARACTERS)}` : `${text.slice(0, MAX_CHARACTERS)}\n${note}`)
    .toWellFormed();
}
