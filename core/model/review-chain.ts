/** The order of a check's reviews. Reviewers who work apart fork their chain, and neither fork outranks the other. */
import { compareText } from "../system/hash.ts";
import { type AnyReview, isOnVerdict, isSummary, type ReviewerSummary, type View } from "./review.ts";

type Link = AnyReview | ReviewerSummary;

/** The graver comes later. */
const BY_GRAVITY: readonly View["choice"][] = ["not-applicable", "pass", "fail", "accepted", "refused"];

/** Each after those that it follows, whatever the reviewers' clocks said and whichever was merged first. */
export function inChainOrder<T extends Link>(links: readonly T[]): T[] {
  const waiting = new Map(
    links.toSorted((a, b) => compareText(a.created_at + a.digest, b.created_at + b.digest))
      .map((link) => [link.digest, link]),
  );
  const ordered: T[] = [];
  const place = (digest: string): void => {
    const link = waiting.get(digest);
    if (!link) return;
    waiting.delete(digest);
    followedBy(link).forEach(place);
    ordered.push(link);
  };
  for (const digest of waiting.keys()) place(digest);
  return ordered;
}

/** The last review of each fork. */
export function endsOf(chain: readonly Link[]): string[] {
  const own = chain.filter(({ carried }) => !carried);
  const followed = new Set(own.flatMap(followedBy));
  return own.map(({ digest }) => digest).filter((digest) => !followed.has(digest));
}

/** The decisions, of which the last on a subject counts. Of several that stand, that is the gravest, and it names the rest. */
export function decisionsIn(chain: readonly Link[]): AnyReview[] {
  const standing = standingIn(chain).filter((link): link is AnyReview => !isSummary(link));
  const gravity = (review: AnyReview): number => BY_GRAVITY.indexOf(viewOf(review).choice);
  const counting = [...Map.groupBy(standing, subjectOf).values()].filter(({ length }) => length > 1).map((some) => {
    const rest = some.toSorted((a, b) => gravity(a) - gravity(b));
    return { ...rest.pop()!, other_views: rest.map(viewOf) };
  });
  const others = chain.filter((link): link is AnyReview =>
    !isSummary(link) && !counting.some(({ digest }) => digest === link.digest)
  );
  return [...others.filter(({ carried }) => carried), ...others.filter(({ carried }) => !carried), ...counting];
}

/** The last of each reviewer, unless it was withdrawn. */
export function summariesIn(chain: readonly Link[]): ReviewerSummary[] {
  return standingIn(chain).filter(isSummary).filter(({ summary }) => summary !== "");
}

export function subjectOf(link: Link): string {
  if (isSummary(link)) return `summary by ${link.reviewer}`;
  return isOnVerdict(link) ? link.criterion : `waiver of ${link.waiver}`;
}

export function viewOf(review: AnyReview): View {
  const { reviewer, message } = review;
  const choice = isOnVerdict(review) ? review.outcome : review.accepted ? "accepted" : "refused";
  const severity = isOnVerdict(review) && review.severity;
  return { reviewer, choice, ...severity && { severity }, ...message && { message } };
}

/** Its own view, and those that stand beside it. */
export function viewsOf(review: AnyReview): View[] {
  return [...review.other_views ?? [], viewOf(review)];
}

/** Such as "Ada: fail (blocker)". */
export function viewLine({ reviewer, choice, severity }: View): string {
  return `${reviewer ?? "a reviewer"}: ${choice}${severity ? ` (${severity})` : ""}`;
}

/** Those that nobody replaced with knowledge of them. */
function standingIn(chain: readonly Link[]): Link[] {
  const own = chain.filter(({ carried }) => !carried);
  const known = new Map<string, Set<Link>>();
  const replaced = new Set<Link>();
  for (const link of own) {
    const earlier = new Set(followedBy(link).flatMap((digest) => [...known.get(digest) ?? []]));
    for (const other of earlier) if (subjectOf(other) === subjectOf(link)) replaced.add(other);
    known.set(link.digest, earlier.add(link));
  }
  return own.filter((link) => !replaced.has(link));
}

function followedBy({ previous, also_follows = [] }: Link): string[] {
  return [...previous ? [previous] : [], ...also_follows];
}
