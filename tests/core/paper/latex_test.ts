import assert from "node:assert/strict";
import { paperExcerpt } from "../../../core/paper/excerpt.ts";
import { PAPER_LIMITS } from "../../../core/paper/limits.ts";
import { openPaper } from "../../../core/paper/open.ts";
import { markdownOf } from "../../../core/paper/structure.ts";
import { scratch } from "../../support/scratch.ts";
import { latex, ownUrlsOf, paperAmong, textPaper, textsOf, urlsOf } from "./fixtures.ts";

const tex = String.raw;

async function assertReads(cases) {
  for (const [source, expected] of cases) {
    const { blocks } = await textPaper("main.tex", latex(source));
    assert.equal(blocks.map(({ text }) => text).join("\n"), expected, source);
  }
}

Deno.test("a LaTeX paper becomes Markdown with its included files, and is cited by their own lines", async () => {
  const paper = await paperAmong({
    "main.tex": latex(
      tex`\maketitle
\begin{abstract}We present \tool, a model of all tides. We find that it is 95\% right.\end{abstract}
\input{sections/method}
\include{end.tex}`,
      tex`\usepackage{url}\newcommand{\tool}{\textsc{Tide}\xspace}\title{\tool: Tides\\ at Sea}\author{Ada \and Emile}`,
    ),
    "sections/method.tex": tex`\section{Method}\label{m}
% An old draft.
The gauge is new.\footnote{It is brass.}
The seed was $4 \times 2$.

\begin{table}\caption{Heights}\begin{tabular}{ll} Bay & 3 \\ Port & 4 \end{tabular}\end{table}
\begin{tikzpicture}\node{Hidden};\end{tikzpicture}`,
    "end.tex": tex`\appendix\subsection*{Proofs}\begin{lemma}It holds.\end{lemma}`,
  });
  assert.deepEqual(markdownOf(paper.blocks).trimEnd().split(/ *\n\n/), [
    "# Tide: Tides at Sea",
    "Ada Emile",
    "## Abstract",
    "We present Tide, a model of all tides. We find that it is 95% right.",
    "## Method",
    "The gauge is new.[^1] The seed was 4 × 2.",
    "[^1]: It is brass.",
    "Table 1: Heights",
    "    Bay  | 3",
    "    Port  | 4",
    "## Appendix",
    "### Proofs",
    "Lemma 1. It holds.",
  ]);
  assert.deepEqual([paper.form, paper.pages, paper.complete, paper.title], ["latex", null, true, "Tide: Tides at Sea"]);
  assert.deepEqual(paper.files.map(({ path }) => path), ["main.tex", "sections/method.tex", "end.tex"]);
  const block = paper.blocks.find(({ text }) => text.includes("seed"));
  const { path, start_line, quote } = paperExcerpt(paper, { block, start: block.text.indexOf("The seed") });
  assert.deepEqual([path, start_line, quote], ["sections/method.tex", 4, tex`The seed was $4 \times 2$.`]);
});

Deno.test("the paper's own commands are carried out", () =>
  assertReads([
    [tex`\newcommand{\repo}[1]{\url{https://x.org/#1}}At \repo{a}.`, "At https://x.org/a."],
    [tex`\newcommand\gh[2][ada]{#1/#2x}\gh{a} \gh[bob]{b}`, "ada/ax bob/bx"],
    [tex`\def\base{https://x.org}\def\two#1#2{#2#1}\url{\base/a} \two{a}{b}`, "https://x.org/a ba"],
    [tex`\def \note #1 {(#1)}\note{a}`, "(a)"],
    [tex`\urldef{\home}\url{https://x.org/a}At \home.`, "At https://x.org/a."],
    [tex`\DeclareRobustCommand{\tool}{Tide}\tool`, "Tide"],
    [tex`\newcommand{\ada}[1]{}Kept\ada{a remark}.`, "Kept."],
    [tex`\newcommand{\new}[1]{#1}\new{a \new{b}}`, "a b"],
    [tex`\renewcommand{\url}[1]{hidden}\url{https://x.org/a}`, "https://x.org/a"],
    [tex`\def\footnote{\protect\other} Kept {too}.`, "Kept too."],
    [tex`\newcommand{\link}{\href}\link{https://x.org/a}{here}`, "here (https://x.org/a)"],
    [tex`\def\name#1{\def#1##1{(##1)}}\name\a\a{b}`, "(b)"],
    [tex`\makeatletter\def\my@tool{Tide}\def\tool{\my@tool}\makeatother\tool`, "Tide"],
    [tex`\newcommand{\norm}[1]{|#1|}$\norm g_2$`, "|g|_2"],
    [tex`\def\a{x\b}\def\b{y\a}\a`, "xy"],
  ]));

Deno.test("text that a switch turns off is left out", () =>
  assertReads([
    [tex`\iffalse a \ifx b c \fi d \else e \fi f`, "e f"],
    [tex`\newif\ifblind \ifblind a \else b \fi \blindtrue \ifblind c \else d \fi`, "b c"],
    [tex`\let\ifblind\iffalse a \ifblind b \fi c`, "a c"],
    [tex`\newif\ifblind \ifpdf \blindtrue \fi \ifblind a \else b \fi`, "a b"],
    [tex`\iffalse \ifdefempty{a}{b} \fi c`, "c"],
  ]));

Deno.test("TeX's spellings become characters, except in addresses", () =>
  assertReads([
    [tex`\'Emile G\"{o}del Fran\c{c}ois Wei\ss{} Mart\'{\i}n`, "Émile Gödel François Weiß Martín"],
    ["a---b, 3--5 and ``c''", "a—b, 3–5 and “c”"],
    [tex`\url{https://x.org/~ada/a_b%20c#1--2} on`, "https://x.org/~ada/a_b%20c#1--2 on"],
    [tex`\url{https://x.org/\~ada/a\_b} \url|https://x.org/c|`, "https://x.org/~ada/a_b https://x.org/c"],
    [tex`\texttt{https://x.org/\textasciitilde ada/a\allowbreak b\-c}`, "https://x.org/~ada/abc"],
    [
      tex`\href{https://x.org/a}{here} \href{https://x.org/b}{https://x.org/b}`,
      "here (https://x.org/a) https://x.org/b",
    ],
    [tex`\link{Code}{https://x.org/a}`, "Code https://x.org/a"],
    [tex`\verb|{| and \verb+%+ stay`, "{ and % stay"],
    ["\\begin{verbatim}\ngit clone https://x.org/a {\n\\end{verbatim}", "git clone https://x.org/a {"],
    [tex`A\footnotemark{} b\footnotetext{Note.}`, "A[^1] b\nNote."],
    [tex`\hypertarget{m}{\section{Method}}\addcontentsline{toc}{section}{Method} On.`, "Method\nOn."],
    [tex`Open { and \begin{quote} unclosed`, "Open and unclosed"],
  ]));

Deno.test("what only lays a page out is not read as its text", () =>
  assertReads([
    [tex`a\\[2pt]b\vspace*{1em} \includegraphics[width={]}]{c.png}\rule{1pt}{2pt}d`, "a b d"],
    [tex`\parbox[t]{3cm}{a} \multirow{2}{*}{b} \textcolor[rgb]{1,0,0}{c}`, "a b c"],
    [tex`\begin{table*}[htbp]\begin{tabularx}{5cm}{lX}a\\b\end{tabularx}\end{table*}`, "a\nb"],
    [tex`\begin{itemize} [nosep]\item[a)] b \item [c\end{itemize}`, "a) b\n[c"],
    [tex`\newtheorem{as}[thm]{Assumption}\begin{as}[Calm]No wind.\end{as}`, "Assumption 1 (Calm). No wind."],
    ["a% one\n  b % two\n% three\nc%\n\nd", "ab c\nd"],
    ["\\begin{minted}[linenos]{sh}\nmake % all\n\\end{minted}\\lstinline|$x|", "make % all\n$x"],
    ["\\begin{comment}\n} \\input{a}\n\\end{comment}a \\begin{verbatim} b", "a b"],
  ]));

Deno.test("commands are spelled out in formulas, which end with their paragraph at the latest", () =>
  assertReads([
    [tex`$\alpha$$\beta$ \gamma \(\delta\) \[\mu\] $$\nu$$`, "alpha beta delta mu nu"],
    [tex`So \begin{align*}\alpha \begin{cases}1\end{cases}\end{align*} holds.`, "So alpha 1 holds."],
    ["5 $ \\alpha\n\n\\beta $\\mu$", "5\nmu"],
  ]));

Deno.test("the document starts and ends where it says, however that is spaced", async () => {
  const paper = await textPaper("main.tex", "Before.\n\\begin  {document}Inside.\n\\end  {document}After.");
  assert.deepEqual(textsOf(paper), ["Inside."]);
});

Deno.test("a structured abstract keeps its parts", async () => {
  const paper = await textPaper(
    "main.tex",
    latex(tex`\begin{abstract}\section{Summary:} We present a model of all tides.
\section{Availability:} \url{https://github.com/lab/x}\end{abstract}\section{Results} It is right in all the ports.`),
  );
  assert.deepEqual([paper.abstract, ownUrlsOf(paper)], ["We present a model of all tides.", [
    "https://github.com/lab/x",
  ]]);
});

const BIBLIOGRAPHIES = {
  "a database": {
    "refs.bib": tex`% @misc{pkg, url={https://x.org/old}}
@misc{
  pkg, author = {Borel, {\'E}mile}, title = "Replication package", DOI = {10.5281/zenodo.123}}
@misc{uncited, url = {https://github.com/lab/uncited}}`,
  },
  "BibTeX's list": {
    "main.bbl": tex`\begin{thebibliography}{1}
\bibitem{pkg} \'E. Borel. \newblock Replication package. \url{https://doi.org/10.5281/zenodo.123}
\end{thebibliography}`,
  },
  "biblatex's list": {
    "main.bbl": tex`\refsection{0}
  \entry{pkg}{misc}{}
    \name{author}{1}{}{{{hash=1}{family={Borel},given={\'Emile}}}}
    \field{title}{Replication package}
    \verb{doi}
    \verb 10.5281/zenodo.123
    \endverb
  \endentry`,
  },
};
for (const [form, files] of Object.entries(BIBLIOGRAPHIES)) {
  Deno.test(`the cited references are read from ${form}`, async () => {
    const main = latex(tex`\section{Data}Our code is available online~\citep[p.~3]{pkg}.\bibliography{refs}`);
    const paper = await paperAmong({ "main.tex": main, ...files });
    assert.match(textsOf(paper, "reference").join("\n"), /^\[pkg\] .*Borel.*Replication package[^\n]*$/);
    assert.deepEqual([urlsOf(paper), ownUrlsOf(paper)], Array(2).fill(["https://doi.org/10.5281/zenodo.123"]));
    assert.deepEqual([paper.complete, paper.warnings], [true, []]);
  });
}

Deno.test("an address's query is not taken for a field of its entry", async () => {
  const paper = await paperAmong({
    "main.tex": latex(tex`\cite{a}\bibliography{refs}`),
    "refs.bib": "@misc{a, url = {https://x.org/w?title=Tide}, year = 2020}",
  });
  assert.deepEqual(textsOf(paper, "reference"), ["[a] https://x.org/w?title=Tide. 2020"]);
});

Deno.test("a file that is missing, outside the folder or behind a symlink is named, and not read", async () => {
  using folder = scratch({ "outside.tex": "Private.", "paper/a.tex": tex`Inside. \input{main}` });
  const names = ["gone", "../outside", folder.path("outside"), "linked"];
  folder.write("paper/main.tex", latex(tex`\input a ${names.map((name) => tex`\input{${name}}`).join("")}`));
  Deno.symlinkSync(folder.path("outside.tex"), folder.path("paper/linked.tex"));
  const paper = await openPaper(folder.path("paper/main.tex"));
  assert.deepEqual([textsOf(paper), paper.complete], [["Inside."], false]);
  assert(paper.warnings[0].message.endsWith(`: ${names.join(", ")}. Give the PDF to have all of it read.`));
});

Deno.test("commands that multiply, braces that never close and endless includes stay within the bounds", async () => {
  const names = [..."abcdefghijklmnopqrstuvwxyz"];
  const doubling = names.map((name, at) => `\\def\\x${name}#1{\\x${names[at + 1] ?? "end"}{#1#1#1#1#1#1}}`).join("");
  const multiplied = await textPaper("main.tex", latex(`${doubling}\\xa{w } Last.`));
  assert(markdownOf(multiplied.blocks).length < PAPER_LIMITS.characters);
  assert.match(multiplied.blocks.at(-1).text, /Last\.$/);

  assert.deepEqual(textsOf(await textPaper("main.tex", latex(`${"{\\begin{a}".repeat(300)} Last.`))), ["Last."]);

  const echoed = await textPaper("main.tex", latex(`\\def\\a{${"w".repeat(100_000)} }${"\\a".repeat(100)}`));
  assert(markdownOf(echoed.blocks).length < 1.1 * PAPER_LIMITS.characters);

  const many = Array.from({ length: PAPER_LIMITS.includedFiles + 20 }, (_, at) => `part${at}`);
  const paper = await paperAmong({
    "main.tex": latex(many.map((name) => `\\input{${name}}`).join("\n")),
    ...Object.fromEntries(many.map((name) => [`${name}.tex`, "We go on."])),
  });
  assert.deepEqual([paper.files.length, paper.complete], [PAPER_LIMITS.includedFiles, false]);
});

Deno.test("an at sign, a half-open interval and a listing's options cost no text", () =>
  assertReads([
    [tex`\newcommand{\pass}{pass}We report \pass@1 and \pass@k.`, "We report pass@1 and pass@k."],
    [
      tex`\begin{proof} [0,1) is open, by \emph{a [note]} and [more].\end{proof}`,
      "Proof. [0,1) is open, by a [note] and [more].",
    ],
    ["\\begin{lstlisting}[language=bash,\ncaption=x]\nmake\n\\end{lstlisting}", "make"],
    ["\\begin{minted}[linenos]{bash}\nmake\n\\end{minted}", "make"],
    [tex`\begin{verbatim}{"a":1}\end{verbatim}`, '{"a":1}'],
  ]));

Deno.test("a paper whose commands expand or nest past the limits is incomplete, and says so", async () => {
  const names = [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => `\\m${letter}`);
  const chain = (times) => names.slice(1).map((name, at) => `\\def${names[at]}{${name.repeat(times)}}`).join("");
  const wide = tex`\def\big{${"w".repeat(100_000)}}`;
  for (const [preamble, body] of [[chain(1), tex`\ma`], [wide, tex`\big \par `.repeat(20)]]) {
    const paper = await textPaper("p.tex", latex(`Some text. ${body}`, preamble));
    assert.equal(paper.complete, false);
    assert.match(paper.warnings.find(({ code }) => code === "paper-incomplete").message, /LaTeX commands/);
  }
  assert.ok((await textPaper("p.tex", latex(tex`Some \ma text.`, tex`\def\ma{\mb}\def\mb{b}`))).complete);
});
