/** Pins that no resolver can meet: against each other, or against the Python that they are for. */
import { compare, satisfies, valid } from "@renovatebot/pep440";
import type { Place } from "../tree.ts";
import type { Python } from "./installs.ts";
import { NEEDS, NEWEST_PYTHON, OLDEST_PYTHON, WHEELS_ONLY } from "./known-pins.ts";
import type { Obstacle } from "./obstacle.ts";
import { pinOf } from "./requirements.ts";

export interface Wanted extends Place {
  name: string;
  range: string;
}

/** No maintained system comes with a Python as old as this. */
const LONG_RETIRED = "3.8";
const MAX_NAMESAKES = 10;

export function* conflictsAmong(wanted: readonly Wanted[]): Generator<Obstacle> {
  const byName = Map.groupBy(wanted, ({ name }) => name);
  for (const all of byName.values()) {
    const namesakes = all.slice(0, MAX_NAMESAKES);
    const [first, second] = namesakes.flatMap((later, at) =>
      namesakes.slice(0, at).filter(({ range }) =>
        excludes(range, later.range)
      ).map((earlier) => [earlier, later])
    )[0] ?? [];
    if (!first || !second) continue;
    yield {
      kind: "conflicting-pins",
      subject: second.name,
      place: second,
      message: `asks for ${spelled(second)} beside ${spelled(first)}, and no version is both`,
      fix: `Keep only the version of ${second.name} that gave the paper's results.`,
      certain: true,
    };
  }
  for (const [name, releases, needed, range] of NEEDS) {
    const [needy, given] = [name!, needed!].map((each) => byName.get(each)?.find(versionOf));
    if (!needy || !given || !isAmong(needy, releases!) || allows(range!, versionOf(given)!)) continue;
    yield {
      kind: "conflicting-pins",
      subject: `${name} ${needed}`,
      place: given,
      message: `pins ${spelled(given)} beside ${spelled(needy)}, which needs ${needed}${range}`,
      fix: `Pin versions of ${needed} and ${name} that go together, and try the list in a fresh environment.`,
      certain: true,
    };
  }
}

/** `python` is what the install surely runs on. `stated` are all the versions that the package speaks of. */
export function* conflictsWithPython(
  wanted: readonly Wanted[],
  python: Python | undefined,
  stated: readonly Python[],
): Generator<Obstacle> {
  for (const pin of wanted.filter(versionOf)) {
    const fits = ([name, releases]: string[]): boolean =>
      name === pin.name.replace("tensorflow-gpu", "tensorflow") && isAmong(pin, releases!);
    const [oldest, newest] = [OLDEST_PYTHON.findLast(fits)?.[2], NEWEST_PYTHON.find(fits)?.[2]];
    const isTooOld = ({ version, orLater }: Python): boolean =>
      !orLater && oldest !== undefined && compare(version, oldest) < 0;
    const isTooNew = ({ version }: Python): boolean => newest !== undefined && compare(version, newest) > 0;
    const hasNoSource = WHEELS_ONLY.test(pin.name.replace("-gpu", ""));
    const candidates = python ? [python] : stated;
    const [given] = candidates;
    const common = { kind: "wrong-python", subject: pin.name, place: pin };
    if (given && candidates.every((each) => isTooOld(each) || isTooNew(each))) {
      const limit = isTooOld(given) ? `needs Python ${oldest} or later` : `has no build for any Python after ${newest}`;
      yield {
        ...common,
        message: `pins ${spelled(pin)}, which ${limit}, but ${given.entry.path} gives Python ${given.version}`,
        fix: "Give the Python that the pins were installed with, or pin releases for the one that you give.",
        certain: python !== undefined && (isTooOld(given) || hasNoSource),
      };
    } else if (!given && hasNoSource && newest && compare(newest, LONG_RETIRED) <= 0) {
      yield {
        ...common,
        message: `pins ${spelled(pin)}, which has no build for any Python after ${newest}, and nothing names a Python`,
        fix: `Say in the README which Python to install into. It is ${newest} or older.`,
        certain: false,
      };
    }
  }
}

/** If two ranges share a version, they share one of their bounds, one just above a bound, or the lowest of all. */
function excludes(a: string, b: string): boolean {
  const bounds = `${a},${b}`.match(/\d[\w.+!-]*/g)?.map((bound) => bound.replace(/\.$/, "")) ?? [];
  if (a === "" || b === "" || bounds.length === 0 || !bounds.every((bound) => valid(bound))) return false;
  const candidates = ["0", ...bounds.flatMap((bound) => [bound, `${/^\d+(?:\.\d+)*/.exec(bound)![0]}.0.0.0.1`])];
  const [inA, inB] = [a, b].map((range) => candidates.filter((version) => allows(range, version)));
  return inA!.length > 0 && inB!.length > 0 && !inA!.some((version) => inB!.includes(version));
}

export function allows(range: string, version: string): boolean {
  return valid(version) !== null && satisfies(version, range, { prereleases: true });
}

function versionOf({ range }: Wanted): string | undefined {
  const pin = pinOf(range);
  return pin !== undefined && valid(pin) ? pin : undefined;
}

/** The tables know final releases alone. */
function isAmong(pin: Wanted, releases: string): boolean {
  return /^[\d.]+(?:\+|$)/.test(versionOf(pin)!) && allows(releases, versionOf(pin)!);
}

function spelled({ name, range }: Wanted): string {
  return name + range;
}
