/** Decides whether an address at the end of a line goes on in the next. */

/** The start of an address, which may be all that fitted on its line. */
const OPEN_ADDRESS =
  /(?:\b(?:https?|ftp|git):\/{0,2}|\bwww\.|\bdoi\.|\b10\.\d{4,9}\/|\b(?:github|gitlab|zenodo|figshare|osf)\.|\b(?:doi:? ?10\.))[^\s<>"“”]*$|\bhttps?$/i;
/** What cannot be a whole address: no host yet, or a service's address that still lacks its name or number. */
const UNFINISHED = new RegExp(
  [
    /^(?:https?|ftp|git)(?::\/{0,2})?$/,
    /^(?:\w+:\/\/)?(?:www\.|dx\.)?(?:[\w-]*\.?|anonymous\.4open\.)$/,
    /(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|huggingface\.co)\/(?:[\w.-]+\/)?$/,
    /(?:doi\.org|osf\.io|bit\.ly|tinyurl\.com|4open\.science|zenodo\.org|figshare\.com)\/(?:(?:r|s|records?|doi|articles)\/)?$/,
    /\b10\.(?:\d{4,9}(?:\/(?:zenodo\.?|m9\.(?:figshare\.)?|osf\.(?:io\/)?|dryad\.|dvn\/|arxiv\.)?)?)?$/,
    /\/(?:tree|blob|abs|pdf)\/$/,
  ].map(({ source }) => source).join("|"),
  "i",
);
const NEW_ADDRESS = /^[(<[]?(?:https?:|www\.|doi:|arxiv:)/i;
const ENDING = /^(?:com|org|net|edu|io|html?|pdf|php|git|zip|csv|md)\b/;

export interface Break {
  /** The text up to the break. */
  before: string;
  after: string;
  /** Where the addresses lead that the PDF links the text before the break to. */
  links?: readonly string[];
  /** Where addresses have a font of their own: whether the text after the break is in it. */
  keepsFont?: boolean;
}

/** The address that `text` ends in, or the start of one. */
export function openAddress(text: string): string | undefined {
  return OPEN_ADDRESS.exec(text.slice(-400))?.[0];
}

export function addressGoesOn({ before, after, links = [], keepsFont }: Break): boolean {
  const head = openAddress(before);
  const word = /^\S*/.exec(after)![0];
  if (!head || word === "") return false;
  if (NEW_ADDRESS.test(word)) return head.endsWith("//") && word.startsWith("www.");
  // More often a sentence ends in a service's name.
  if (/^(?!www)[a-z]+\.$/i.test(head)) return ENDING.test(word);
  const tail = word.replace(/(?<![.,;:)\]])[.,;:)\]]+$/, "");
  const linked = links.find((url) => url.includes(head.replace(/(?<![.,;)])[.,;)]+$/, "").replace(/^doi:? ?/i, "")));
  // A viewer's own guess at a link stops at the break as well, so a link that ends there proves nothing.
  if (linked && tail !== "" && linked.includes(head.slice(-8) + tail.slice(0, 8))) return true;
  if (UNFINISHED.test(head) || /[-_=?&#~%]$/.test(head) || /^[/_#?&=%][\w~?#]|^[.~-][a-z\d]/.test(word)) return true;
  if (linked || /[,;)\]]$/.test(head)) return false;
  const looksLikePath = /[\w][/_=]\w|\w\/$|[a-z\d]\.[a-z]{2}/.test(tail) && !/^(?:and\/or|e\.g|i\.e)/.test(tail);
  if (head.endsWith(".")) {
    return ENDING.test(tail) || (/^[a-z\d]/.test(tail) && (looksLikePath || /^\d{5}/.test(tail) || keepsFont === true));
  }
  if (keepsFont !== undefined) return keepsFont && /^\w/.test(tail);
  return looksLikePath || (head.endsWith("/") && /\w-\w|[a-z][A-Z\d]|^\d{5}/.test(tail));
}

/** Closes the gaps that stretched type leaves in an address: "https : / / github . com / a". */
export function withoutGaps(text: string): string {
  return text.replace(
    /\bhttps? ?: ?\/ ?\/ ?[\w-]+(?: ?[./_-] ?[\w-]+|[/.](?= |$))*(?: [./_-]$)?/g,
    (address) =>
      /^https?(?: :|: \/|:\/ \/)|\w [./] ?\w/.test(address)
        ? address.replace(/(?<![\w][.]) | (?![A-Z])/g, "")
        : address,
  );
}
