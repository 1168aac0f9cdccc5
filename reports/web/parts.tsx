/** Pieces that all pages share. JSX escapes every text, and `htmlDocument` spells out what a browser would hide. */
import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { Evidence, Outcome } from "../../core/model/finding.ts";
import { splitAtCode, terminalLines } from "../escape.ts";
import { OUTCOME_WORDS, placeOf } from "../wording.ts";
import base from "./base.css" with { type: "text" };
import report from "./report.css" with { type: "text" };
import steps from "./steps.css" with { type: "text" };

export type View = JSX.Element;

export const SHARED_STYLE: string = base + report + steps;

export function markupOf(view: View): string {
  return terminalLines(String(view));
}

export function htmlDocument(title: string, head: Child, body: Child): string {
  return "<!doctype html>\n" + markupOf(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        {head}
      </head>
      <body>{body}</body>
    </html>,
  ) + "\n";
}

/** One file with no script, which loads nothing. */
export function offlinePage(
  title: string,
  body: View,
  { wide = false, style = SHARED_STYLE, hasPictures = false } = {},
): string {
  const head = [
    <meta
      http-equiv="Content-Security-Policy"
      content={`default-src 'none'; style-src 'unsafe-inline'${hasPictures ? "; img-src data:" : ""}`}
    />,
    <style>{raw(style)}</style>,
  ];
  return htmlDocument(title, head, <main class={wide ? "wide" : undefined}>{body}</main>);
}

export function OutcomeChip({ outcome, doubt = false }: { outcome: Outcome | "unreadable"; doubt?: boolean }): View {
  const word = outcome === "unreadable" ? outcome : OUTCOME_WORDS[outcome];
  return <span class={`chip is-${outcome}`}>{doubt && outcome !== "undecided" ? `probably ${word}` : word}</span>;
}

export function Prose({ text }: { text: string }): View {
  return <>{splitAtCode(text).map((part, at) => at % 2 === 1 ? <code>{part}</code> : part)}</>;
}

/** A place, and words that read on from it. */
export function Gist({ place, text }: { place?: Evidence | string; text: string }): View {
  return (
    <>
      {place && <code>{typeof place === "string" ? place : placeOf(place)}</code>} <Prose text={text} />
    </>
  );
}

export function Tiles({ tiles }: { tiles: [label: string, value: string | number, isGrave?: boolean][] }): View {
  return (
    <dl class="tiles">
      {tiles.map(([label, value, isGrave]) => (
        <div class={isGrave ? "card grave" : "card"}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Facts({ facts }: { facts: [name: string, value: Child][] }): View {
  return <dl class="card facts">{facts.map(([name, value]) => [<dt>{name}</dt>, <dd>{value}</dd>])}</dl>;
}

/** A table that scrolls by itself on a narrow screen, from the keyboard too. */
export function Sheet(
  { name, kind, head, children }: { name: string; kind?: string; head: Child[]; children: Child },
): View {
  return (
    <div class="card sheet scroll" role="region" aria-label={name} tabindex={0}>
      <table class={kind}>
        <thead>
          <tr>{head.map((title) => <th scope="col">{title}</th>)}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

/** Nothing at all for no items. */
export function Section(
  { title, items, children }: { title: string; items: readonly unknown[]; children: Child },
): View | null {
  return items.length === 0 ? null : (
    <section>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
