import type { Conclusion } from "./detector.ts";
import type { Tree } from "./facts/tree.ts";

/** A word or two cannot tell one old encoding from another, so a name that was read from such a file may be garbled. */
export function doubtingGuessedNames(conclusion: Conclusion, tree: Tree): Conclusion {
  const problems = conclusion.problems?.map((problem) => {
    const { absent = "", place, message } = problem;
    const isGuess = /[^ -~]/.test(absent) && place && "entry" in place && tree.text(place.entry)?.isEncodingGuessed;
    if (!isGuess) return problem;
    return { ...problem, certain: false, message: `${message}; this file is not UTF-8, so the name may be misread` };
  });
  return { ...conclusion, problems };
}
