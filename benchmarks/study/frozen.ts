import { startReader } from "../../agents/check/reader/client.ts";
import { InputError } from "../../core/system/errors.ts";
import type { Dossier } from "../../core/model/jury.ts";
import { roleOf } from "../../core/package/names.ts";
import { openPackage } from "../../core/package/open.ts";
import type { Choice } from "../../core/model/verdict.ts";
import { CRITERIA } from "../../criteria/catalogue.ts";
import type { Corpus, CorpusPackage } from "../loading/corpus.ts";
import type { Session } from "../running/session.ts";

/** A dossier, with the package that it is about and its label if it has one. */
export interface StudyItem extends Dossier {
  package: string;
  label?: Choice;
  labelReason?: string;
}

export interface FrozenPackage {
  name: string;
  path: string;
  digest: string;
  /** Of its docs and code. */
  characters: number;
}

/** Every finding on a study's packages, as the rules gave it when the study began. A stored format. */
export interface FrozenDossiers {
  version: 1;
  subject: string;
  modelLabelled: boolean;
  digests: Record<string, string>;
  packages: FrozenPackage[];
  /** The name is part of a stored format. */
  matters: StudyItem[];
}

/** An interrupted study keeps the dossiers that it began with, even if the rules have changed since. */
export async function freezeDossiers(corpus: Corpus, session: Session): Promise<FrozenDossiers> {
  if (corpus.totalsOnly) {
    throw new InputError(`A study stores each dossier, and ${corpus.name} gives totals only. Study other packages.`);
  }
  if (corpus.labelForm === "checklist") {
    throw new InputError(
      "A checklist cannot score a jury's three votes. Give labels with criterion and label columns.",
    );
  }
  const read: Awaited<ReturnType<typeof readPackage>>[] = [];
  for (const [index, pkg] of corpus.packages.entries()) {
    session.progress(`Reading package ${index + 1} of ${corpus.packages.length}: ${pkg.name}`);
    read.push(await readPackage(pkg, session));
  }
  const packages = read.map(({ about }) => about);
  return {
    version: 1,
    subject: corpus.name,
    modelLabelled: corpus.modelLabelled,
    digests: { ...corpus.inputs.digests, ...Object.fromEntries(packages.map(({ name, digest }) => [name, digest])) },
    packages,
    matters: read.flatMap(({ matters }) => matters),
  };
}

export function nameOfItem(item: StudyItem): string {
  return `${item.package} ${item.criterion.id}`;
}

async function readPackage(
  pkg: CorpusPackage,
  session: Session,
): Promise<{ about: FrozenPackage; matters: StudyItem[] }> {
  const path = await pkg.locate();
  await using reader = startReader(path);
  const { digest } = await reader.call("index", null);
  const { characters, dossiers } = await session.step({ step: "dossiers", digest }, async () => {
    await reader.call("survey", {});
    const criteria = CRITERIA.filter(({ scope }) => scope === "artifact");
    const { findings } = await reader.call("judge", { criteria, anonymous: false });
    return {
      characters: await charactersIn(path),
      dossiers: findings.map((finding, at) => ({ criterion: criteria[at]!, finding })),
    };
  });
  const matters = dossiers.map((dossier): StudyItem => {
    const { label = "skip", reason } = pkg.labels.get(dossier.criterion.id) ?? {};
    return { ...dossier, package: pkg.name, ...label !== "skip" && { label, labelReason: reason } };
  });
  return { about: { name: pkg.name, path, digest, characters }, matters };
}

/** Of the authors' own docs and code. */
async function charactersIn(path: string): Promise<number> {
  const pkg = await openPackage(path);
  return pkg.files.filter(({ path, setAside }) => !setAside && roleOf(path) !== "data")
    .reduce((count, file) => count + (pkg.text(file)?.lines.join("\n").length ?? 0), 0);
}
