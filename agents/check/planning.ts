import { distance } from "fastest-levenshtein";
import type { Criterion, Profile } from "../../core/criterion.ts";
import { InputError } from "../../core/errors.ts";
import { DEFAULT_PROFILE, PROFILES } from "../../criteria/profiles.ts";

/** What a check judges, and which of it the venue requires. */
export interface Plan {
  profile: Profile;
  criteria: readonly Criterion[];
}

export interface PlanOptions {
  profile?: string;
  only?: string[];
}

export function planFrom(criteria: readonly Criterion[], { profile, only }: PlanOptions): Plan {
  if (only?.length === 0) throw new InputError("--only names no criterion. See `reprojury criteria list`.");
  for (const id of only ?? []) {
    if (criterionIn(criteria, id).scope === "artifact") continue;
    throw new InputError(
      `${id} is judged on a paper's text, and this version reads only packages. ` +
        "See `reprojury criteria list --scope artifact`.",
    );
  }
  return {
    profile: profile === undefined ? DEFAULT_PROFILE : findProfile(profile),
    criteria: criteria.filter(({ id, scope }) => scope === "artifact" && (only?.includes(id) ?? true)),
  };
}

export function findProfile(name: string): Profile {
  const profile = PROFILES.find((profile) => profile.name === name);
  if (profile) return profile;
  const names = PROFILES.map((profile) => profile.name);
  throw new InputError(`No profile is named "${name}".${hint(name, names)} The profiles are ${names.join(", ")}.`);
}

export function criterionIn(criteria: readonly Criterion[], id: string): Criterion {
  const criterion = criteria.find((criterion) => criterion.id === id);
  if (criterion) return criterion;
  const ids = criteria.map((criterion) => criterion.id);
  throw new InputError(`No criterion is named "${id}".${hint(id, ids)} See \`reprojury criteria list\`.`);
}

/** Names up to three that `typed` may be a misspelling or a part of. */
function hint(typed: string, names: string[]): string {
  const wanted = typed.toLowerCase().replace(/[\s_]+/g, "-");
  const tolerance = Math.floor(wanted.length / 3);
  const near = names
    .map((name) => ({
      name,
      whole: distance(wanted, name),
      part: Math.min(...name.split("-").map((word) => distance(wanted, word))),
    }))
    .filter(({ name, whole, part }) => Math.min(whole, part) <= tolerance || (tolerance > 0 && name.includes(wanted)))
    .sort((a, b) => Math.min(a.whole, a.part) - Math.min(b.whole, b.part) || a.whole - b.whole)
    .slice(0, 3);
  return near.length > 0 ? ` Did you mean ${near.map(({ name }) => name).join(" or ")}?` : "";
}
