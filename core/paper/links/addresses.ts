/** Finds the addresses in a line of text, and says what kind of place each leads to. */

export interface Address {
  /** With a scheme. A DOI or a SWHID is given as its address at its resolver. */
  url: string;
  start: number;
  end: number;
}

/**
 * `deposit`: an archive of research materials. `forge`: a host of code. `site`: a project's or a person's pages.
 * `literature`: a publication or a licence, which is nobody's artifact.
 */
export type PlaceKind = "deposit" | "forge" | "site" | "literature";

const ADDRESS = new RegExp(
  [
    /(?:https?|\bftp|\bgit):\/\/[^\s<>"“”{}|\\^`]{3,800}/,
    /(?<![\w./@-])(?:www\.[\w-]{1,63}\.\w|(?:[\w-]{1,63}\.)?(?:git(?:hub|lab)\.(?:com|io)|bitbucket\.org|codeberg\.org|zenodo\.org|osf\.io|figshare\.com|doi\.org|4open\.science|huggingface\.co|datadryad\.org|data\.mendeley\.com|bit\.ly|tinyurl\.com)\/)[^\s<>"“”{}|\\^`]{1,800}/,
    /(?<![\w./-])10\.\d{4,9}\/[^\s<>"“”{}|\\^`]{3,300}/,
    /\bswh:1:(?:dir|rev|rel|snp):[a-f\d]{40}\b/,
    // After GitHub's icon, which comes out of its font as one of these characters.
    /(?<=(?:[§\uf09b\uf092\uf113]|\bGitHub(?: repository| repo)?:) {0,2})([a-z][a-z\d-]{1,38}\/\w[\w.-]{0,99})(?![\w./-])/,
  ].map(({ source }) => source).join("|"),
  "gi",
);
const DEPOSIT =
  /zenodo|osf\.io|figshare|dataverse|dryad|codeocean|icpsr|4open\.science|softwareheritage|data\.mendeley|pangaea|doi\.org\/10\.(?:7910|3886|24433|17632|4121|21227|18112|5061|6084|17605)\//i;
const FORGE =
  /^\w+:\/\/(?:www\.)?(?:github\.com|gitlab\.|git\.|bitbucket\.org|codeberg\.org|huggingface\.co|sourceforge\.net)|^git:|\.git\/?$/i;
const LITERATURE =
  /^\w+:\/\/[^/]*(?:doi\.org|rxiv\.org|creativecommons\.org|orcid\.org|acm\.org|ieee\.org|aclweb\.org|aclanthology\.org|openreview\.net|mlr\.press|ni?e?u?r?ips\.cc|wikipedia\.org|springer\.com|sciencedirect\.com|elsevier\.com|jstor\.org|wiley\.com|nature\.com|dblp\.|usenix\.org|crossref\.org|jmlr\.org|semanticscholar\.org|oup\.com|frontiersin\.org|plos\.org|twitter\.com|linkedin\.com|latex-project\.org)/i;

export function addressesIn(text: string): Address[] {
  return [...text.matchAll(ADDRESS)].flatMap(({ 0: found, 1: repository, index: start }) => {
    const written = withoutPunctuation(withoutBrackets(found));
    const host = repository ? "github.com/" : resolverOf(written);
    const url = /^\w+:\/\//.test(written) ? written : `https://${host}${written}`;
    // In some fonts a tilde is an accent, and a hyphen a minus.
    const plain = url.replace(/[˜∼]/g, "~").replace(/[‐−]/g, "-");
    return /[.:]/.test(URL.parse(plain)?.host ?? "") ? [{ url: plain, start, end: start + written.length }] : [];
  });
}

function resolverOf(written: string): string {
  return written.startsWith("10.") ? "doi.org/" : /^swh:/i.test(written) ? "archive.softwareheritage.org/" : "";
}

/** Up to a mark or a citation that follows it, or to the escaped end of a bracket that it stands in. */
function withoutBrackets(address: string): string {
  const plain = address.split("[")[0]!;
  const escaped = /%5[BD]/i.exec(plain);
  return escaped?.[0].toUpperCase() === "%5D" ? plain.slice(0, escaped.index) : plain;
}

/** What ends the sentence around it, and brackets that it did not open. */
function withoutPunctuation(address: string): string {
  let [end, unopened] = [address.length, address.split(")").length - address.split("(").length];
  while (/[.,;:!?'’*\]]/.test(address[end - 1]!) || (address[end - 1] === ")" && unopened-- > 0)) end--;
  return address.slice(0, end);
}

export function placeKindOf(url: string): PlaceKind {
  return DEPOSIT.test(url) ? "deposit" : FORGE.test(url) ? "forge" : LITERATURE.test(url) ? "literature" : "site";
}

/** The same for all spellings of one address. */
export function addressKey(url: string): string {
  return url.toLowerCase().replace(/^\w+:\/\/(?:www\.|dx\.)?|(?:\.git)?\/?#?$/g, "")
    .replace(
      /^(?:doi\.org\/10\.5281\/zenodo\.|zenodo\.org\/(?:records?\/|doi\/10\.5281\/zenodo\.))(\d+).*/,
      "zenodo $1",
    )
    .replace(/^doi\.org\/10\.17605\//, "");
}
