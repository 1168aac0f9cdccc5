/** On the start-up path of every check, so it imports nothing. `parse.ts` says what an address means. */

const FORMS = [
  /^[a-z][a-z\d+.-]+:\/\//i,
  /^[\w.-]+@[\w.-]+:\S/,
  /^(?:doi[: ]|doi\.10\.|(?:info|urn):doi[:/]|hdl:|swh:\d:|arxiv[: ]|10\.\d{4,9}(?:\.\d+)*(?:\/|%2f))/i,
  /^\d\d(?:0[1-9]|1[0-2])\.\d{4,5}(?:v\d+)?$/,
  /^www\.[\w-]+\.\w/i,
  // A folder may have a dot in its name too, so a host without a scheme needs a common ending, and a path.
  /^(?:[a-z\d-]+\.)+(?:com|org|net|edu|gov|io|science|ly|gl|gd|cc|co|ai|dev|eu|uk|de|fr|nl|ch|ca|au|no|se|it)(?::\d+)?\//i,
];

/** Whether `text` reads as an address, a DOI or an arXiv id. A caller should prefer a file of that name, if there is one. */
export function isSourceAddress(text: string): boolean {
  const bare = text.trim().replace(/^</, "");
  return FORMS.some((form) => form.test(bare));
}

/** Whether a URL's `hostname` is this machine by its spelling alone. */
export function isLoopback(hostname: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}
