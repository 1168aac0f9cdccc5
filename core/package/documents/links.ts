/** Whether `text` shows the address that it links to, as people print one. */
export function showsAddress(text: string, url: string): boolean {
  return text.includes(url.replace(/^(?:https?:\/\/|mailto:)|\/$/g, ""));
}
