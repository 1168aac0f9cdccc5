const USUAL_HEADING = new RegExp(
  "^(?:abstract|introduction|background|related works?|preliminaries|(?:materials? and )?methods?|methodology" +
    "|experiments|evaluation|results?(?: and discussion)?|discussion|conclusions?|limitations|threats to validity" +
    "|acknowledge?ments?|funding|references(?: and notes| cited)?|bibliography|literature cited|works cited|appendi(?:x|ces)" +
    "|supplementary (?:materials?|information)|(?:data|code|software|artifacts?)(?: and \\w+)? availability(?: statement)?" +
    "|ethics statement|ethical considerations|broader impacts?|author contributions)[.:]?$",
  "i",
);
/** "3", "3.1.", "IV.", "A.", "B.2", "Appendix C:". */
const NUMBERING =
  /^(?:(?:Appendix|APPENDIX) )?(\d{1,2}(?:\.\d{1,2}){0,3}\.?|[IVX]{1,5}\.|[A-H](?:\.\d{1,2}){0,2}[.:]?) +(?=["“]?\p{Lu})/u;

export const CAPTION =
  /^(?:(?:Supplementary )?(?:Fig(?:ure|\.)?|Table|Listing) ?[A-Z]?\.?\d+ ?[.:|]|TABLE [IVX\d]+\b|Algorithm \d+:? [A-Z])/;

export function numberingOf(heading: string): string | undefined {
  return NUMBERING.exec(heading)?.[1];
}

/** Without its number, and with the gap closed that small capitals leave after the first letter. */
export function headingName(heading: string): string {
  return heading.replace(/\b([B-Z]|A(?= (?:BSTRACT|CKNOW|PPENDI))) (?=[A-Z]{3})/g, "$1").replace(NUMBERING, "").trim();
}

/** A name that papers of every field give their sections. */
export function isUsualHeading(text: string): boolean {
  return text.length < 60 && /^\P{Ll}/u.test(text) && USUAL_HEADING.test(headingName(text));
}

export function isReferencesHeading(text: string): boolean {
  return /^(?:references?(?: and notes| cited| list)?|bibliography|literature cited|works cited)[.:]?$/i.test(
    headingName(text),
  );
}

export function levelOf(heading: string): number | undefined {
  const numbering = numberingOf(heading)?.replace(/[.:]$/, "");
  return numbering?.split(".").length;
}
