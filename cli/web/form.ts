/** Turns the configuration form into a job. */
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { DEFAULT_JURY } from "../../agents/check/jury/defaults.ts";
import { loadReviewed } from "../../agents/committee/decisions.ts";
import { lineageOf } from "../../agents/committee/resubmission.ts";
import { permitsModels, termsOf } from "../../agents/check/planner/terms.ts";
import { InputError } from "../../core/system/errors.ts";
import type { Job, JobRequest } from "../../core/model/job.ts";
import { OllamaFault } from "../../core/ollama/fault.ts";
import { listModels, traitsOf } from "../../core/ollama/models.ts";
import { fullName } from "../../core/ollama/names.ts";
import { paperFormOf } from "../../core/paper/source.ts";
import { noChoices } from "../../core/model/plan.ts";
import { isSourceAddress } from "../../core/sources/address.ts";
import { withoutSecrets } from "../../core/sources/redact.ts";
import { liesWithin, realPath } from "../../core/store/location.ts";
import { ALL_CRITERIA, CRITERIA } from "../../criteria/catalogue.ts";
import type { Fields, Offer } from "../../reports/web/configuration.tsx";
import { connect } from "../models/ollama.ts";
import { choicesIn, choicesOf } from "./job-fields.ts";
import type { Workbench } from "./workbench.ts";

const LOOKUP_SECONDS = 5;
const NOT_CHOSEN = "Its subtopic was not chosen";

export async function offerOf({ profiles, folders, uploads, permissions }: Workbench): Promise<Offer> {
  const topics = [...Map.groupBy(CRITERIA, ({ topic }) => topic)]
    .map(([topic, criteria]) => [topic, [...new Set(criteria.map(({ subtopic }) => subtopic))]] as [string, string[]]);
  return {
    profiles,
    folders,
    topics: new Map(topics),
    packs: [...new Set(ALL_CRITERIA.flatMap(({ pack }) => pack && pack !== "anonymous" ? [pack] : []))],
    models: await jurorsOn(permissions),
    defaultJury: DEFAULT_JURY.map(({ name }) => fullName(name)),
    uploadLimit: uploads.limit,
  };
}

/** Undefined where Ollama does not answer. It is asked nothing about a cloud model, as it may pass the question on. */
async function jurorsOn(permissions: Workbench["permissions"]): Promise<string[] | undefined> {
  using server = await connect(permissions);
  try {
    const models = await listModels(server, LOOKUP_SECONDS);
    const fit = await Promise.all(
      models.map(({ name, cloud }) =>
        cloud ? permissions.allowCloud : traitsOf(server, name, LOOKUP_SECONDS).then(({ chats }) => chats, () => false)
      ),
    );
    return models.filter((_, at) => fit[at]).map(({ name }) => name);
  } catch (error) {
    if (error instanceof OllamaFault) return undefined;
    throw error;
  }
}

/** Throws `InputError`, and then leaves the uploads for another try. */
export async function jobOf(
  id: string,
  fields: Fields,
  workbench: Workbench,
): Promise<Job & { tickets: string[] }> {
  const { store, folders, uploads, profiles } = workbench;
  const field = (name: string): string => fields[name]?.[0]?.trim() ?? "";
  const earlier = store.jobs().get(field("replaces"));
  const isPaperAlone = field("stage") === "paper";
  const typed = field("source").replace(/^(["'])(.*)\1$/, "$2");
  const tickets = [field("package_upload"), field("paper_upload")];
  const [uploaded, paper] = tickets.map((ticket) => ticket ? uploads.pathFor(ticket, id) : undefined);
  if (typed && uploaded) {
    throw new InputError("There is both an upload and a source. Remove the upload, or clear the source.");
  }
  if (paper && !paperFormOf(paper)) {
    throw new InputError(
      `${basename(paper)} is no PDF, LaTeX, Markdown or Word file. Remove it, or choose another paper.`,
    );
  }
  const source = isPaperAlone && paper ? paper : typed ? grantedSource(typed, folders) : uploaded ?? paper;
  if (!source) {
    throw new InputError("There is nothing to check. Drop a folder, an archive or a paper, or give a source.");
  }
  const profile = field("profile") || profiles[0]!.value;
  if (!profiles.some(({ value }) => value === profile)) {
    throw new InputError("That profile is not offered. Choose one from the list.");
  }
  // A program that names no subtopic means them all.
  const left = field("stage") || fields.subtopic
    ? CRITERIA.filter(({ subtopic }) => !fields.subtopic?.includes(subtopic))
    : [];
  if (left.length === CRITERIA.length) throw new InputError("No subtopic is chosen. Choose at least one.");
  // What was changed in words has no field, and is kept all the same.
  const { skip = {}, waive = {} } = earlier
    ? choicesOf(earlier, workbench)
    : field("held_paper") && field("follows")
    ? choicesIn(loadReviewed(store, field("follows")).report, workbench)
    : {};
  const isChosenAgain = (id: string): boolean => {
    const { subtopic } = CRITERIA.find((criterion) => criterion.id === id) ?? {};
    return subtopic !== undefined && !left.some((criterion) => criterion.id === id) &&
      CRITERIA.every((criterion) => criterion.subtopic !== subtopic || Object.hasOwn(skip, criterion.id));
  };
  const choices = {
    profile,
    anonymous: field("anonymous") !== "",
    packs: fields.pack ?? [],
    skip: Object.fromEntries([
      ...left.map(({ id }) => [id, NOT_CHOSEN]),
      ...Object.entries(skip).filter(([id]) => !isChosenAgain(id)),
    ]),
    waive,
  };
  const models = fields.model ?? [];
  const voting = {
    votes: field("votes") ? Number(field("votes")) : undefined,
    jury: field("jury") ? "all" as const : undefined,
    trustJury: field("trust") !== "",
  };
  const request: JobRequest = {
    source,
    paper: source === paper ? undefined : paper,
    ...isPaperAlone && { follow: false },
    ...!paper && field("held_paper") && { heldPaper: field("held_paper") },
    choices,
    models,
    rulesOnly: models.length === 0,
    ...models.length > 0 && voting,
    ...earlier?.request.follows && { follows: earlier.request.follows },
    ...field("follows") && { follows: lineageOf(store, store.load(field("follows"))) },
  };
  permitsModels((await termsOf({ ...noChoices(), ...choices })).venue, request);
  return {
    id,
    created_at: new Date().toISOString(),
    name: isSourceAddress(source) ? withoutSecrets(source) : basename(source),
    request,
    stage: field("stage") === "plan" ? "plan" : "check",
    status: "working",
    owner: Deno.pid,
    say: null,
    plan_id: null,
    run: null,
    error: null,
    tickets: tickets.slice(source === paper ? 1 : 0).filter(Boolean),
  };
}

/** The refusal is the same whether or not a path outside exists. */
function grantedSource(typed: string, folders: string[]): string {
  const granted = folders.map((folder) => realPath(resolve(folder, typed))).filter((path) =>
    folders.some((folder) => liesWithin(path, folder))
  );
  const path = granted.find((path) => existsSync(path));
  if (path) return path;
  if (isSourceAddress(typed) && !/^<?\s*(?:git\+)?file:/i.test(typed)) return typed;
  if (granted.length > 0 && !isSourceAddress(typed)) {
    throw new InputError(`${granted[0]} does not exist. Check its spelling.`);
  }
  const reach = folders.length > 0 ? `only under ${folders.join(" or ")}` : "no folder";
  throw new InputError(
    `This server may read ${reach}. Drop the folder here, or start it as \`reprojury serve FOLDER\`.`,
  );
}
