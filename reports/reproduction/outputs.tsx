/** Outputs and the paper's numbers, side by side with what the run gave. */
import { diffArrays } from "diff";
import type { Child } from "hono/jsx";
import type { Claim, ComparedOutput, Difference, Pictures } from "../../core/model/outputs.ts";
import { Section, Sheet, type View } from "../web/parts.tsx";
import { claimGroups, foundOf, gravestFirst, isOpen, NOT_FOUND_NOTE, sourceOf, toneOf } from "./wording.ts";

const MAX_DETAILED = 100;
const MAX_LISTED = 2000;
const CHIPS = { green: "chip is-pass", red: "chip is-fail", yellow: "chip is-undecided" };
/** A bundle may have been imported from anyone. */
const PICTURE = /^data:image\/(?:png|svg\+xml);base64,/;

export function Status({ status }: { status: string }): View {
  const tone = toneOf(status);
  return <span class={tone ? CHIPS[tone] : "chip"}>{status}</span>;
}

export function Outputs({ outputs, pictures }: { outputs: ComparedOutput[]; pictures: Pictures[] }): View {
  const sorted = gravestFirst(outputs);
  const detailed = new Set(sorted.filter(isOpen).slice(0, MAX_DETAILED));
  const rest = sorted.filter((output) => !detailed.has(output));
  return (
    <Section title="Outputs" items={outputs}>
      {[...detailed].map(({ path, status, message, differences }) => (
        <article class="card rerun-item">
          <h3>
            <Status status={status} /> <code>{path}</code>
          </h3>
          <p>{message}</p>
          {differences && <Differences path={path} differences={differences} />}
          {pictures.filter((pair) => pair.path === path).map((pair) => <PicturePair {...pair} />)}
        </article>
      ))}
      {rest.length > 0 && (
        <Sheet name="Other outputs" head={["File", "Status", "What was found"]}>
          {rest.slice(0, MAX_LISTED).map(({ path, status, message, differences, regenerated_as }) => (
            <tr>
              <th scope="row">
                <code>{path}</code>
              </th>
              <td>
                <Status status={status} />
              </td>
              <td>
                {regenerated_as && (
                  <>
                    Now <code>{regenerated_as}</code>.{" "}
                  </>
                )}
                {differences
                  ? (
                    <details>
                      <summary>{message}</summary>
                      <Differences path={path} differences={differences} />
                    </details>
                  )
                  : message}
              </td>
            </tr>
          ))}
        </Sheet>
      )}
      {rest.length > MAX_LISTED && <p>{rest.length - MAX_LISTED} more are in the JSON report.</p>}
    </Section>
  );
}

function Differences({ path, differences }: { path: string; differences: Difference[] }): View {
  const hasSecond = differences.some(({ second_run }) => second_run !== undefined);
  return (
    <Sheet
      name={`Differences in ${path}`}
      kind="rerun-values"
      head={["Where", "Shipped", "Regenerated", ...hasSecond ? ["Second run"] : [], "Status"]}
    >
      {differences.map(({ where, shipped, regenerated, second_run = null, status }) => (
        <tr>
          <th scope="row">{where || "text"}</th>
          <td>{marked(shipped, regenerated)}</td>
          <td>{marked(regenerated, shipped)}</td>
          {hasSecond && <td>{marked(second_run, regenerated)}</td>}
          <td>
            <Status status={status} />
          </td>
        </tr>
      ))}
    </Sheet>
  );
}

/** `text`, with the words and numbers marked that `other` lacks. */
function marked(text: string | null, other: string | null): Child {
  if (!text) return <span class="soft">none</span>;
  const words = (whole: string): string[] => whole.slice(0, 500).match(/[\p{L}\d.-]+|[^]/gu) ?? [];
  const parts = diffArrays(words(other ?? text), words(text)).filter(({ removed }) => !removed);
  return <code>{parts.map(({ added, value }) => added ? <mark>{value.join("")}</mark> : value.join(""))}</code>;
}

function PicturePair({ path, where, shipped, regenerated, changes }: Pictures): View {
  const figure = (title: string, address?: string | null): Child =>
    address && PICTURE.test(address) && (
      <figure>
        <figcaption>{title}{where && `, ${where}`}</figcaption>
        <img src={address} alt={`${title}: ${path} ${where}`} />
      </figure>
    );
  return (
    <>
      <div class="rerun-pictures">{figure("Shipped", shipped)}{figure("Regenerated", regenerated)}</div>
      {changes && (
        <details>
          <summary>Where the pixels differ</summary>
          <div class="rerun-pictures">{figure("Changes in red", changes)}</div>
        </details>
      )}
    </>
  );
}

export function Claims({ claims }: { claims: Claim[] }): View {
  const { differing, near, matching, missing } = claimGroups(claims);
  const group = (title: string, some: Claim[], { isOpen = true, note = "" } = {}): Child =>
    some.length > 0 && (
      <details class="rerun-more" open={isOpen}>
        <summary>
          <b>{title}: {some.length}</b> <span class="soft">{note}</span>
        </summary>
        <Sheet
          name={title}
          kind="rerun-values"
          head={["In the paper", "Reported", ...some === missing ? [] : ["Found", "Where"]]}
        >
          {some.map((claim) => (
            <tr>
              <th scope="row">{claim.text} {claim.page && <small class="whole">page {claim.page}</small>}</th>
              <td>
                <code>{claim.reported}</code>
              </td>
              {some !== missing && [
                <td>{some === matching ? <code>{claim.found}</code> : marked(foundOf(claim), claim.reported)}</td>,
                <td>{sourceOf(claim)}</td>,
              ]}
            </tr>
          ))}
        </Sheet>
      </details>
    );
  return (
    <Section title="The paper's numbers" items={claims}>
      {group("Differ", differing)}
      {group("Near, but not the same", near)}
      {group("Match", matching, { isOpen: matching.length <= 20 })}
      {group("Not found", missing, { isOpen: false, note: NOT_FOUND_NOTE })}
    </Section>
  );
}
