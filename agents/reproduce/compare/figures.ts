/**
 * Compares figures by their pixels or drawing, then by their text, and then shows both to a person. No share of changed
 * pixels tells a wrong figure from another font.
 */
import { mask, sensitiveSpans } from "../../../core/sensitive/masking.ts";
import { cellOf } from "./align.ts";
import type { Figure, Pixels } from "./content.ts";
import { Findings } from "./findings.ts";
import { addressOf, changesBetween } from "./pictures.ts";
import { compareSections } from "./sections.ts";

const MAX_PICTURED = 12;

export async function compareFigures(
  shipped: Figure[],
  regenerated: Figure[],
  second: Figure[] | undefined,
  findings: Findings,
): Promise<void> {
  for (const name of new Set([...shipped, ...regenerated].map(({ name }) => name))) {
    const [a, b, c] = [shipped, regenerated, second].map((figures) => figures?.find((figure) => figure.name === name));
    const isSameText = !a || !b || compareLabels(a, b, c, findings);
    const [was, is] = [await digestOf(a), await digestOf(b)];
    if (was === null || is === null) {
      findings.note(
        "needs-a-look",
        `The ${was === null ? "shipped" : "regenerated"} picture${name && ` in ${name}`} is damaged.`,
      );
      continue;
    }
    if (was === is && isSameText) {
      findings.forgiven.add("metadata");
      continue;
    }
    if (!a || !b) {
      findings.note("needs-a-look", `The ${a ? "regenerated" : "shipped"} file lacks ${name || "the figure"}.`);
    } else if (c && await digestOf(c) !== is) findings.note("needs-a-look", "Two runs draw it differently too.");
    if (findings.pictures.length < MAX_PICTURED) await addPictures(name, a, b, findings);
    else findings.note("needs-a-look", `More figures differ than the ${MAX_PICTURED} that are shown.`);
  }
}

/** Null if it cannot be drawn. */
async function digestOf(figure: Figure | undefined): Promise<string | null | undefined> {
  return await figure?.digest().catch(() => null);
}

/**
 * A changed number is a difference only where every word stands as before. Other words, or more of them, may be the
 * doing of another version of the library. Returns whether the text is the same.
 */
function compareLabels(a: Figure, b: Figure, c: Figure | undefined, findings: Findings): boolean {
  const [was, is] = [a, b].map(({ labels }) => cellOf(labels.join(" "))) as [
    ReturnType<typeof cellOf>,
    ReturnType<typeof cellOf>,
  ];
  if (was.words === is.words && was.numbers.join() === is.numbers.join()) return true;
  const sectionsOf = ({ name, labels }: Figure) => [{ name, rows: labels.map((label) => ({ cells: [label] })) }];
  const own = new Findings();
  compareSections(sectionsOf(a), sectionsOf(b), c && sectionsOf(c), own);
  const changed = own.differences.filter(({ status }) => status !== "equivalent");
  const sorted = (numbers: string[]): string => numbers.toSorted().join();
  const isSure = was.words === is.words && sorted(was.numbers) !== sorted(is.numbers);
  for (const difference of changed) {
    const status = difference.status === "differs" && !isSure ? "needs-a-look" : difference.status;
    findings.add({ ...difference, where: [a.name, "text"].filter(Boolean).join(", "), status });
  }
  const moved = a.labels.findIndex((label, at) => label !== b.labels[at]);
  if (changed.length > 0 || !own.forgiven.has("row order")) return changed.length === 0;
  const from = ({ labels }: Figure): string => labels.slice(moved, moved + 6).join(", ");
  findings.add({
    where: [a.name, "order of the labels"].filter(Boolean).join(", "),
    shipped: from(a),
    regenerated: from(b),
    status: "needs-a-look",
  });
  return false;
}

async function addPictures(
  name: string,
  a: Figure | undefined,
  b: Figure | undefined,
  findings: Findings,
): Promise<void> {
  const [shipped, regenerated] = [await a?.picture(), await b?.picture()];
  const within = name && ` in ${name}`;
  let changes: string | undefined;
  if (typeof shipped === "object" && typeof regenerated === "object") {
    const [was, is] = [shipped, regenerated].map(({ width, height }) => `${width} × ${height}`);
    if (was === is) {
      const { share, address } = changesBetween(shipped, regenerated);
      findings.note(
        "needs-a-look",
        `${share < 1e-4 ? "Under 0.01" : Number((100 * share).toPrecision(2))}% of the pixels differ${within}.`,
      );
      changes = address;
    } else findings.note("needs-a-look", `The size${within} was ${was}, and is ${is}.`);
  } else if (a && b) findings.note("needs-a-look", `The drawing differs${within}.`);
  if ([a, b].some((figure) => figure && isSensitive(figure))) {
    return findings.note("needs-a-look", "It is not shown, as its text holds a secret or a personal detail.");
  }
  findings.pictures.push({
    where: name,
    shipped: shown(shipped),
    regenerated: shown(regenerated),
    ...changes && { changes },
  });
}

export async function pictureOf(figure: Figure): Promise<string | null> {
  return isSensitive(figure) ? null : shown(await figure.picture());
}

function isSensitive({ labels }: Figure): boolean {
  return sensitiveSpans(labels.join("\n")).length > 0;
}

/** An SVG's metadata may name its maker, or worse. */
function shown(picture: Pixels | string | undefined): string | null {
  return picture ? addressOf(typeof picture === "string" ? mask(picture) : picture) : null;
}
