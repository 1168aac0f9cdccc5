/** Browsers print some fonts' ligatures as the character NUL. English spelling mostly tells which one it was. */
const BY_NEIGHBOURS: readonly (readonly [RegExp, string])[] = [
  [/(?:o·ine|o·oad|(?:shu|ba|ra|mu)·(?:e|ing))/, "ffl"],
  [/(?:[eu]·c(?:ien|ac|e)|di·cult|(?:^|un)o·c|tra·c|^a·[nlxr]|su·x)/, "ffi"],
  [/(?:(?:di|su|bu|^o)·(?:er|us)|(?:^|in|un)[ae]·(?:ect|or)|·(?:s|set|sets)?$)/, "ff"],
  [/·(?:[aouy]|e[cex]|ict|ight|ip)/, "fl"],
];

/** Spells ligatures out as their letters. */
export function withoutLigatures(text: string): string {
  const spelt = text.replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"));
  return !spelt.includes("\0") ? spelt : spelt.replace(/[A-Za-z\0]+/g, (word) => {
    if (!/[a-z]/.test(word) || word.includes("\0\0")) return word;
    const gapped = word.toLowerCase().replaceAll("\0", "·");
    return word.replaceAll("\0", BY_NEIGHBOURS.find(([pattern]) => pattern.test(gapped))?.[1] ?? "fi");
  });
}
