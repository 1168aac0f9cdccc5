/** Makes the reproduction shard's tasks from a seed. The answers come from running each study's reference fix. */
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chooseQuestions, type Loss, type RunNumber, taskText } from "../../../agents/harness/reproduction/task.ts";
import { placedNumbers } from "../../../agents/reproduce/compare/placed-numbers.ts";
import { contentOf } from "../../../agents/reproduce/compare/read.ts";
import { InputError, messageOf } from "../../../core/system/errors.ts";
import { compareText, sha256Hex } from "../../../core/system/hash.ts";

export const STUDIES = join(import.meta.dirname!, "studies");
const LOSSES_PER_CAUSE = 2;

interface Study {
  name: string;
  domain: string;
  language: string;
  difficulty: string;
  faults: string[];
  /** The files that the questions are about. */
  results: string[];
  /** What it lacks if the seed says so, and what its README then adds. */
  loss?: Loss & { readme?: string };
}

/** Writes a folder for each task into `folder`, which appears whole or not at all. */
export async function writeShard(seed: string, folder: string): Promise<void> {
  const studies: Study[] = readdirSync(STUDIES).map((name) => ({
    name,
    ...JSON.parse(readFileSync(join(STUDIES, name, "study.json"), "utf8")),
  }));
  // Which packages cannot be reproduced is drawn too, or that answer could be learnt.
  const lot = ({ name }: Study): string => sha256Hex(`${seed} ${name}`);
  const drawn = studies.filter(({ loss }) => loss).sort((a, b) => compareText(lot(a), lot(b)));
  const lacking = [...Map.groupBy(drawn, ({ loss }) => loss!.cause).values()]
    .flatMap((group) => group.slice(0, LOSSES_PER_CAUSE));

  const draft = `${folder}.draft`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  const pairs = studies.map(({ name }) => [join(STUDIES, name), join(draft, name, "package")] as const);
  for (const [study, copy] of pairs) cpSync(join(study, "package"), copy, { recursive: true });
  run(draft, "python3", join(STUDIES, "../draw.py"), seed, ...pairs.flat());
  for (const study of studies) {
    await writeTask(study, join(draft, study.name), lacking.includes(study) ? study.loss : undefined);
  }
  writeFileSync(join(draft, "seed.txt"), seed);
  renameSync(draft, folder);
}

async function writeTask(study: Study, folder: string, loss: Study["loss"]): Promise<void> {
  const [given, fixed] = [join(folder, "package"), join(folder, "fixed")];
  cpSync(given, fixed, { recursive: true });
  for (const file of study.results) rmSync(join(fixed, file), { force: true });
  run(fixed, "sh", "-e", join(STUDIES, study.name, "fix.sh"));
  const shipped = (await numbersUnder(given, study.results)).map(({ value }) => value);
  const questions = chooseQuestions([await numbersUnder(fixed, study.results)], shipped);
  if (questions.length === 0) throw new InputError(`This seed leaves nothing to ask of ${study.name}. Take another.`);
  rmSync(fixed, { recursive: true });

  if (loss) rmSync(join(given, loss.file));
  if (loss?.readme) {
    writeFileSync(join(given, "README.md"), `\n## Data availability\n\n${loss.readme}\n`, { flag: "a" });
  }
  const tags = [study.language, ...loss ? ["cannot", loss.cause] : [study.difficulty, ...study.faults]];
  const heading = { task_id: study.name, domain: study.domain, paper: `synthetic:${study.name}`, tags };
  writeFileSync(join(folder, "task.json"), taskText({ ...heading, timeout_seconds: 600 }, questions, loss));
}

async function numbersUnder(root: string, files: string[]): Promise<RunNumber[]> {
  const read = files.filter((file) => existsSync(join(root, file))).map(async (file) => {
    const { sections } = await contentOf(file, readFileSync(join(root, file)));
    return placedNumbers(sections).map((number) => ({ ...number, file }));
  });
  return (await Promise.all(read)).flat();
}

function run(cwd: string, program: string, ...args: string[]): void {
  try {
    execFileSync(program, args, { cwd, stdio: "pipe" });
  } catch (error) {
    throw new InputError(`The shard needs python3, Rscript and GNU sed. ${messageOf(error)}`);
  }
}
