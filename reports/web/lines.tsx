/** Excerpts with their cited lines highlighted. Those that overlap in a file are shown as one. */
import type { Excerpt } from "../../core/model/finding.ts";
import { placeOf } from "../wording.ts";
import { Prose, type View } from "./parts.tsx";

/** The lines of these are not the lines that their text is shown in. */
const CONVERTED = /\.(?:ipynb|pdf|docx|odt|rtf|xlsx|ods|html?|tex)$/i;

interface Line {
  text: string;
  /** Only where it is certain. */
  number?: number;
  /** The part of the text to highlight. */
  cited?: string;
}

interface Figure {
  excerpts: Excerpt[];
  lines: Line[];
}

/** `isProse` for a paper, whose lines are whole paragraphs. */
export function Lines({ excerpts, isProse }: { excerpts: Excerpt[]; isProse: boolean }): View {
  const figures: Figure[] = [];
  for (const excerpt of excerpts) {
    const lines = linesOf(excerpt, isProse);
    const numbers = lines.flatMap(({ number }) => number ?? []);
    const shared = figures.find((figure) =>
      figure.excerpts[0]!.path === excerpt.path && figure.lines.some(({ number }) => numbers.includes(number!))
    );
    if (!shared) figures.push({ excerpts: [excerpt], lines });
    else Object.assign(shared, { excerpts: [...shared.excerpts, excerpt], lines: joined(shared.lines, lines) });
  }
  return <>{figures.map(figureOf)}</>;
}

function linesOf(
  { path, start_line: start = 0, end_line: end = start, quote: untrimmed = "", context }: Excerpt,
  isProse: boolean,
): Line[] {
  const quote = untrimmed.trim();
  const texts = (context ?? quote) ? (context ?? quote).split("\n") : [];
  const quoted = texts.flatMap((text, at) => quote && text.includes(quote) ? [at] : []);
  const first = quoted[0] ?? Infinity;
  const isNumbered = quoted.length === 1 && start === end && start > first && !isProse && !CONVERTED.test(path);
  return texts.map((text, at) => ({
    text,
    number: isNumbered ? start + at - first : undefined,
    cited: isProse ? at === first ? quote : undefined : at >= first && at <= first + end - start ? text : undefined,
  }));
}

function joined(some: Line[], others: Line[]): Line[] {
  return [...Map.groupBy([...some, ...others], ({ number }) => number).values()]
    .map((same) => same.find(({ cited }) => cited) ?? same[0]!).sort((a, b) => a.number! - b.number!);
}

function figureOf({ excerpts, lines }: Figure): View {
  const [{ sha256, ...first }, ...others] = excerpts as [Excerpt, ...Excerpt[]];
  const notes = new Set(excerpts.flatMap(({ note }) => note ?? []));
  const shown = lines.map(({ text, number, cited }) => {
    const from = cited ? text.indexOf(cited) : 0;
    const marked = cited ? [text.slice(0, from), <mark>{cited}</mark>, text.slice(from + cited.length)] : text;
    return <span class={cited === text ? "cited" : undefined} data-line={number}>{marked}</span>;
  });
  return (
    <figure class="lines">
      <figcaption>
        <code title={`SHA-256 ${sha256}`}>
          {[placeOf(first, { range: true }), ...others.map(({ start_line }) => start_line)].join(", ")}
        </code>{" "}
        <span class="soft">
          <Prose text={[...notes].join("; ")} />
        </span>
      </figcaption>
      {shown.length > 0 && <pre>{shown}</pre>}
    </figure>
  );
}
