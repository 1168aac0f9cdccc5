import { placeInCode } from "../code/code.ts";
import type { Source } from "../code/source.ts";
import type { Hit } from "../docs/docs.ts";
import type { Facts } from "../facts.ts";
import { isTest } from "../tree.ts";
import { keysByWord, uniqueBy } from "../words.ts";
import { paidServices } from "./paid-services.ts";
import { after, before, FIRST_HITS, isDenied, type Sign } from "./sign.ts";

const LANGUAGES = /^(?:Stata|MATLAB|SAS|SPSS|Mathematica|GAMS)$/;
/** `.m` is also Objective-C's ending, `.do` a circuit simulator's, and `.sps` Scheme's. */
const OTHER_LANGUAGE =
  /^\s*(?:#import |@(?:interface|implementation) |\(\* ::|v(?:lib|sim|log) |add wave |redo-|#!r6rs|\(import )/;
const PRODUCT_OF_MODULE = keysByWord(`
  Gurobi: gurobipy gurobi gurobi_c
  CPLEX: cplex docplex rcplex cplexapi ilcplex ilog
  MOSEK: mosek rmosek mosektools
  Xpress: xpress
  Knitro: knitro
  AMPL: amplpy
  GAMS: gams gamspy
  ArcGIS: arcpy arcgisbinding
  MATLAB: matlab matlabr
  Stata: pystata stata_setup rstata
  SAS: saspy
  Mathematica: wolframclient
  Mplus: mplusautomation
  ASReml: asreml
  Abaqus: abaqus
  IDA: idaapi idautils`);
/** Projects that only their own program opens. Data files such as `.dta` and `.sav` open in R too. */
const PRODUCT_OF_ENDING = keysByWord(`
  NVivo: nvp nvpx
  MAXQDA: mx12 mx18 mx20 mx22 mx24 mqda
  ATLAS.ti: atlproj atlasti hpr7
  ArcGIS: mxd aprx
  Simulink: slx
  EViews: wf1
  COMSOL: mph
  SPSS: spv
  Prism: pzfx`);
const PRODUCTS = (
  "Stata MATLAB SAS SPSS Mathematica GAMS Gurobi CPLEX MOSEK Knitro AMPL ArcGIS NVivo MAXQDA ATLAS.ti Mplus ASReml " +
  "EViews Simulink COMSOL Abaqus Ansys Vivado SmartPLS LISREL Imaris Metashape"
).split(" ");
const PRODUCT = new RegExp(`(?<![\\w./-])(?:${PRODUCTS.join("|").replace(".", "\\.")})(?![a-z_]|\\.[a-z])`, "i");
const ASKED_FOR =
  /\b(?:requires?|required|needs?|install\w*|licen[cs]e (?:for|of)|(?:run|ran|open|opened|written|executed|tested|performed|conducted|analy[sz]ed|coded|solved)\b.{0,40}\b(?:in|with|using|on))\b[^.;]{0,40}$/i;
const IS_NEEDED = /^[^.;]{0,30}\b(?:(?:is|are) (?:required|needed)|must be|licen[cs]e)/i;
const LISTS_NEEDS = /requir|prereq|depend|software/i;
const MERE_MENTION = /^[\W\d]{0,8}(?:format|data|files?\b|style|like|users?\b|syntax|equivalent|compatible)/i;
const ONE_WAY_OF_SEVERAL =
  /\b(?:e\.g|such as|optional\w*|alternativ\w+|ported|translated|inspired|similar to|original(?:ly)?|can (?:also )?be (?:opened|read|imported))\b/i;

/** Programs that cost money: by the code's language and imports, the project files, and the docs' requirements. */
export function paidSoftware(facts: Facts): Sign[] {
  const { code, tree, docs, workflow } = facts;
  // What the reader is told to run is the best evidence.
  const sources = uniqueBy(
    [...workflow.sources, ...code.sources.filter(({ entry }) => !isTest(entry))],
    ({ entry }) => entry,
  );
  const products = uniqueBy([
    ...code.languages.filter((language) => LANGUAGES.test(language)).flatMap((language) =>
      sources.filter((source) => source.language === language && !isOtherLanguage(source))
        .sort((a, b) => Number(a.entry.ending === "ado") - Number(b.entry.ending === "ado")).slice(0, 1)
        .map(({ entry }) => ({ text: language, place: { entry } }))
    ),
    ...sources.flatMap(importedProducts),
    ...tree.withEnding(...PRODUCT_OF_ENDING.keys()).map((entry) => ({
      text: PRODUCT_OF_ENDING.get(entry.ending)!,
      place: { entry },
    })),
    ...docs.find(PRODUCT, FIRST_HITS).filter(isRequirement).map((hit) => ({ text: productOf(hit), place: hit })),
  ], ({ text }) => text);
  const hasOctave = (): boolean => docs.find(/\bOctave\b/, FIRST_HITS).some((hit) => !isDenied(hit));
  return [
    ...products.map((sign) => sign.text === "MATLAB" && hasOctave() ? { ...sign, text: "MATLAB (or Octave)" } : sign),
    ...paidServices(facts),
  ];
}

function isOtherLanguage({ lines }: Source): boolean {
  return lines.slice(0, 30).some((line) => OTHER_LANGUAGE.test(line));
}

function importedProducts(source: Source): Sign[] {
  return source.imports.flatMap((found) => {
    const [first, second] = found.module.toLowerCase().split(/[./+]/, 2);
    const text = PRODUCT_OF_MODULE.get(first === "com" ? second ?? "" : first!);
    // R's package `matlab` only imitates it.
    const imitates = source.language === "R" && first === "matlab";
    return text && !found.optional && !imitates ? [{ text, place: placeInCode(source, found) }] : [];
  });
}

function productOf({ match }: Hit): string {
  return PRODUCTS.find((product) => product.toLowerCase() === match[0].toLowerCase())!;
}

function isRequirement(hit: Hit): boolean {
  const { match, passage, sentence } = hit;
  // "GAMs" are additive models.
  if (/^(?:gams|sas|ampl)$/i.test(match[0]) && match[0] !== match[0].toUpperCase()) return false;
  if (isDenied(hit) || MERE_MENTION.test(after(hit)) || ONE_WAY_OF_SEVERAL.test(sentence)) return false;
  const isListed = match.index < 25 && LISTS_NEEDS.test(`${passage.heading} ${passage.lead?.text.slice(-80) ?? ""}`);
  return isListed || ASKED_FOR.test(before(hit)) || IS_NEEDED.test(after(hit));
}
