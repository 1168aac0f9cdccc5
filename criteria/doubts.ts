/** The doubts that many detectors share. Each is a clause that an author reads in the report. */

/** For `not-applicable`, where finding no sign proves little. */
export const MAY_APPLY = "it may apply in a way that the rules do not recognise";

/** For what was found by its words alone. */
export const BY_WORDING = "the rules match words, and may mistake what the passage means";

export { OTHER_WORDING } from "../core/model/finding.ts";

export const UNWEIGHED_REASON = "the rules cannot weigh the reason that is given";

export const UNFOLLOWED_LINK = "the link was not followed, so what it holds is unknown";

/** For `not-applicable`, where some places come near to showing that it applies. */
export function hintsAt(subject: string, hints: readonly unknown[]): string | false {
  return hints.length > 0 && `there are hints of ${subject}`;
}

/** For a pass on one example, where the criterion asks it of each `thing`. */
export function mayNotCover(thing: string): string {
  return `it may not hold for every ${thing}`;
}
