import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import * as escape from "../../reports/escape.ts";

const markdown = new MarkdownIt({ html: true, linkify: true });
const PIECES = [
  ..."\\`*_[]()<>|~&$#!-+=\"',;:@. \t\n\r\x1b\x9b\u202e\u2066\0a1é",
  ..."<img src=x>|&amp;|```|https://e.org|**|1. |=1+1".split("|"),
];
const tricky = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((parts) => parts.join(""));
const holds = (check: (text: string) => void) => fc.assert(fc.property(tricky, check), { seed: 1, numRuns: 2000 });

Deno.test("terminal text spells out escapes, line breaks and reordering, and keeps every script", () => {
  assert.equal(escape.terminalText("a\x1b[2J\nb\u202ec\x9b"), "a\\x1b[2J\\nb\\u{202e}c\\x9b");
  for (const text of ["données/結果.csv", "می‌خواهم", "👩‍🔬", "C:\\data"]) assert.equal(escape.terminalText(text), text);
  holds((text) => assert.doesNotMatch(escape.terminalText(text), /[\p{Cc}\p{Bidi_Control}]/u));
});

Deno.test("Markdown text renders as that text and nothing else", () => {
  holds((text) => {
    const shown = escape.terminalText(text).trim();
    const html = markdown.render(escape.markdownText(text)).replaceAll("\u2060", "");
    assert.equal(html, shown && `<p>${markdown.utils.escapeHtml(shown)}</p>\n`);
  });
  assert.equal(escape.markdownText("run_all.sh (see 2.1)"), "run_all.sh (see 2.1)");
});

Deno.test("nothing breaks out of a Markdown code span, table cell or block", () => {
  holds((text) => {
    const code = `<code>${markdown.utils.escapeHtml(escape.terminalText(text) || " ")}</code>`;
    assert.equal(markdown.renderInline(escape.markdownCode(text)), code);
    const table = markdown.render(`| a | b |\n| - | - |\n| ${escape.markdownCode(text, { inTable: true })} | end |`);
    assert(table.includes(`<td>${code}</td>\n<td>end</td>`), table);
    assert.deepEqual(markdown.parse(escape.markdownBlock(text, "diff"), {}).map(({ type }) => type), ["fence"]);
  });
});

Deno.test("no CSV cell starts a formula, whether split at commas or at semicolons", () => {
  holds((text) => {
    const table = escape.csvTable([[text, "end"]]);
    const [[cell, last], ...more] = parse(table);
    assert.deepEqual([last, more], ["end", []]);
    for (const part of cell.split(";")) assert.doesNotMatch(part, /^[\s"]*[=+\-@]/);
  });
  assert.equal(escape.csvTable([["=1+1", -1.5, null, true, 'say "hi"']]), `'=1+1,-1.5,,true,"say ""hi"""\r\n`);
});

Deno.test("JSON text is safe on a terminal and parses back exactly", () => {
  holds((text) => {
    const json = escape.jsonText({ text: text + "\u{E0041}" });
    assert.doesNotMatch(json.replaceAll("\n", ""), /[\p{Cc}\p{Bidi_Control}\u{E0041}]/u);
    assert.equal(JSON.parse(json).text, text + "\u{E0041}");
  });
});
