import { InputError } from "../../../core/system/errors.ts";
import { cloudRefusal, findModel, fullName, hasCloudName, type InstalledModel } from "../../../core/ollama/names.ts";
import { listOf } from "../../../core/system/words.ts";
import { DEFAULT_JURY } from "./defaults.ts";
import type { Juror } from "./deliberate.ts";
import type { JurorProcess } from "./juror-process.ts";

export const NO_DEFAULT_JURY =
  "the default jury is not installed. Run `reprojury models setup`, or name a model with --model.";

/** Refuses cloud models by their names alone, before anything is contacted. */
export function refuseCloudNames(names: string[], allowCloud: boolean): void {
  const cloud = allowCloud ? undefined : names.find(hasCloudName);
  if (cloud !== undefined) throw cloudRefusal(cloud);
}

/** The named models, each of which must be there and fit to serve; with no names, what is there of the default jury. */
export async function choosePanel(process: JurorProcess, names: string[], allowCloud: boolean): Promise<Juror[]> {
  const installed = await process.list();
  const wanted = names.length > 0 ? names : DEFAULT_JURY.map(({ name }) => name).filter((n) => findModel(installed, n));
  const panel: Juror[] = [];
  for (const name of new Map(wanted.map((name) => [fullName(name), name])).values()) {
    // The server forwards a cloud name that it does not list.
    const model = findModel(installed, name) ?? (hasCloudName(name) ? { name, digest: "", cloud: true } : undefined);
    if (!model) throw missingModel(name, installed);
    if (model.cloud && !allowCloud) throw cloudRefusal(name);
    const traits = await process.traits(model.name);
    if (traits.cloud && !allowCloud) throw cloudRefusal(name);
    if (!traits.chats) throw new InputError(`${name} cannot write text, so it cannot vote. Choose a chat model.`);
    panel.push({ name: model.name, digest: model.digest || model.name, ...traits });
  }
  return panel;
}

function missingModel(name: string, installed: InstalledModel[]): InputError {
  const local = installed.filter((model) => !model.cloud).map((model) => model.name);
  return new InputError(
    `Ollama has no model ${name}. Get it with \`ollama pull ${name}\` or \`reprojury models import\`` +
      (local.length > 0 ? `, or choose one that it has: ${listOf(local, 8)}.` : "."),
  );
}
