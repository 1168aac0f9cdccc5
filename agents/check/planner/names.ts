/** Finds criteria, packs and profiles by what people call them. */
import { distance } from "fastest-levenshtein";
import type { Criterion, Profile } from "../../../core/model/criterion.ts";
import { InputError } from "../../../core/system/errors.ts";
import { PROFILES } from "../../../criteria/profiles.ts";

export function findProfile(name: string): Profile {
  const profile = PROFILES.find((profile) => profile.name === slug(name));
  if (profile) return profile;
  const names = PROFILES.map((profile) => profile.name);
  throw new InputError(
    `No profile is named "${name}".${hint(name, names)} The profiles are ${
      names.join(", ")
    }, or give a venue's YAML file.`,
  );
}

export function isVenueFile(profile: string): boolean {
  return /\.(?:ya?ml|json)$|[\\/]/i.test(profile);
}

export function criterionIn(criteria: readonly Criterion[], id: string): Criterion {
  const criterion = criteria.find((criterion) => criterion.id === id);
  if (criterion) return criterion;
  const ids = criteria.map((criterion) => criterion.id);
  throw new InputError(`No criterion is named "${id}".${hint(id, ids)} See \`reprojury criteria list\`.`);
}

/** For what `--only` names. Throws `InputError` if that is nothing, or no criterion. */
export function assertKnown(criteria: readonly Criterion[], only: readonly string[] | undefined): void {
  if (only?.length === 0) throw new InputError("--only names no criterion. See `reprojury criteria list`.");
  for (const id of only ?? []) criterionIn(criteria, id);
}

/** The ids that a criterion's, subtopic's, topic's or pack's name stands for. Throws `InputError` for any other. */
export function idsNamed(criteria: readonly Criterion[], name: string): string[] {
  const wanted = slug(name);
  const exact = criteria.find(({ id }) => id === wanted);
  const group = criteria.filter(({ topic, subtopic, pack = "" }) => [topic, subtopic, pack].map(slug).includes(wanted));
  return (exact ? [exact] : group.length > 0 && wanted ? group : [criterionIn(criteria, name)]).map(({ id }) => id);
}

export function packIn(criteria: readonly Criterion[], name: string): string {
  const packs = [...new Set(criteria.flatMap(({ pack }) => pack ?? []))];
  if (packs.includes(slug(name))) return slug(name);
  throw new InputError(`No pack is named "${name}".${hint(name, packs)} The packs are ${packs.join(", ")}.`);
}

export function slug(name: string): string {
  return name.toLowerCase().replaceAll("&", "and").replace(/[^\p{L}\d]+/gu, "-").replace(/^-|-$/g, "");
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
