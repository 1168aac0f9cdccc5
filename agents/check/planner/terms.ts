/** Works out what the venue and the user ask for. It needs no package, so a bad option is refused before any download. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { CheckOptions, PlanOptions } from "../../../core/model/check-options.ts";
import type { Criterion, Profile } from "../../../core/model/criterion.ts";
import { InputError } from "../../../core/system/errors.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import { type Choices, noChoices } from "../../../core/model/plan.ts";
import { ALL_CRITERIA } from "../../../criteria/catalogue.ts";
import { criterionOf } from "../../../core/model/problem.ts";
import { DEFAULT_PROFILE } from "../../../criteria/profiles.ts";
import { assertKnown, findProfile, idsNamed, isVenueFile, packIn } from "./names.ts";

export interface Venue {
  profile: Profile;
  /** Of its file, if it has one. */
  sha256?: string;
  /** Its own, beside ours. */
  criteria: readonly Criterion[];
  skip: Record<string, string>;
  packs: string[];
  anonymous: boolean;
  /** False where no model may be asked. */
  models: boolean;
  /** The criteria that authors may waive. Null for all. */
  waivable: string[] | null;
  /** A package's own waivers then wait for a reviewer. */
  waiversAreRequests?: boolean;
}

export interface Terms {
  /** Ours and the venue's. */
  criteria: readonly Criterion[];
  venue: Venue;
  /** With each name of a group spelled out as ids. */
  choices: Choices;
  only?: string[];
}

/** `recall` gives the choices of a stored plan. */
export async function termsFor(
  options: PlanOptions & { from?: string; waiversAreRequests?: boolean },
  recall: (plan: string) => Choices,
): Promise<Terms> {
  const { from = Deno.cwd(), plan } = options;
  let planned = noChoices();
  if (plan !== undefined) {
    const isFile = existsSync(resolve(from, plan)) || /[./\\]/.test(plan);
    planned = isFile ? (await import("./plan-file.ts")).readPlanFile(resolve(from, plan)) : recall(plan);
  }
  const named = options.profile ?? planned.profile;
  const choices: Choices = {
    ...planned,
    ...named !== undefined && { profile: isVenueFile(named) ? resolve(from, named) : named },
    anonymous: options.anonymous || planned.anonymous,
    packs: [...planned.packs, ...options.packs ?? []],
    skip: { ...planned.skip, ...options.skip },
    waive: { ...planned.waive, ...options.waive },
  };
  return await termsOf(choices, options);
}

export async function termsOf(
  choices: Choices,
  { only, waiversAreRequests }: { only?: string[]; waiversAreRequests?: boolean } = {},
): Promise<Terms> {
  const { profile } = choices;
  const venue = profile !== undefined && isVenueFile(profile)
    ? (await import("./venue-file.ts")).readVenueFile(profile, ALL_CRITERIA)
    : venueOf(profile === undefined ? DEFAULT_PROFILE : findProfile(profile));
  const criteria = [...ALL_CRITERIA, ...venue.criteria];
  assertKnown(criteria, only);
  const byId = (reasons: Record<string, string>, { takesProblems = false } = {}): Record<string, string> =>
    Object.fromEntries(
      Object.entries(reasons).flatMap(([name, reason]) => {
        if (!reason?.trim()) {
          throw new InputError(`${name} has no reason. Give one, as in --waive "${name}: the data are under NDA".`);
        }
        const group = takesProblems ? criterionOf(name) : name;
        return idsNamed(criteria, group).map((id) => [id + name.slice(group.length), mask(reason.trim())]);
      }),
    );
  const packs = [...new Set(choices.packs.map((name) => packIn(criteria, name)))];
  return {
    criteria,
    venue: { ...venue, waiversAreRequests },
    only,
    choices: {
      ...choices,
      packs,
      skip: byId(choices.skip),
      waive: byId(choices.waive, { takesProblems: true }),
      feedback: choices.feedback.map(mask),
    },
  };
}

export function venueOf(profile: Profile): Venue {
  return { profile, criteria: [], skip: {}, packs: [], anonymous: false, models: true, waivable: null };
}

/** Throws `InputError` where the user asks for a model that the venue forbids. */
export function permitsModels(venue: Venue, options: CheckOptions): boolean {
  const { rulesOnly, models, votes, jury, trustJury, embeddings } = options;
  if (!venue.models && !rulesOnly && (models?.length || votes || jury || trustJury || embeddings)) {
    throw new InputError(`${venue.profile.name} forbids models. Leave out the options for the jury, such as --model.`);
  }
  return venue.models && !rulesOnly;
}
