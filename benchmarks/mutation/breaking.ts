import { posix } from "node:path";
import { sha256Hex } from "../../core/system/hash.ts";
import type { Edits, Files, TextFile } from "./files.ts";
import type { Mutation } from "./mutation.ts";

const METADATA = /(?:^|\/)(?:DESCRIPTION|setup\.(?:py|cfg)|[^/]*\.(?:cff|toml))$/;
const STRUCTURED_METADATA = /(?:^|\/)(?:pom\.xml|(?:package|codemeta|\.zenodo)\.json|[^/]*\.(?:Rmd|ipynb))$/;
const LICENCE_FILE = /(?:^|\/)(?:licen[cs]e|copying)[^/]*$/i;
const LICENCE_WORDS = /licen[cs]e|creative ?commons|\bCC[- ]?(?:BY|0)|public domain|\bL?GPL/i;
const ARCHIVE_WORDS = /zenodo|figshare|osf\.io|dryad|dataverse|icpsr|softwareheritage|swh:|handle\.net|10\.7910|4tu/i;
const ZENODO_ADDRESS = /(?:https?:\/\/)?[\w./]{0,80}zenodo[\w./-]{0,200}\w/gi;
const DURATION =
  /\b(?:\d[\d.]{0,20}|a few|several|an?|one|two) ?(?:seconds?|secs?|minutes?|mins?|hours?|h|days?|weeks?)\b/i;
const HARDWARE =
  /\b(?:hardware|[CG]PUs?|cores?|RAM|laptop|desktop|Intel|AMD|NVIDIA|Xeon|[AVH]100|MacBook|GHz|\w*xlarge)\b/i;
const PACKAGE_VERSION = /^(?:Version|Release) v?\d/;
const REQUIREMENTS = /(?:^|\/)(?:requirements[\w-]*\.txt|environment[\w-]*\.ya?ml)$/i;
const OTHER_MANIFEST =
  /(?:\.lock|(?:^|\/)(?:setup\.(?:py|cfg)|pyproject\.toml|Pipfile|DESCRIPTION|pom\.xml|package\.json|Manifest\.toml))$/;
const CONTAINER_FILE =
  /(?:^|\/)(?:dockerfile[^/]*|[^/]*compose\.ya?ml|vagrantfile|singularity[^/]*|[^/]*\.(?:def|nix))$/i;
const WEIGHTS =
  /\.(?:pth?|ckpt|safetensors|onnx|h5|keras|joblib)$|(?:^|\/)(?:models?|weights|checkpoints?)\/.*\.(?:npz|pkl)$/i;
const SEEDING = /\b(?:\w{1,80}\.){1,8}(?:seed!?|manual_seed(?:_all)?|set_(?:random_)?seed)\([^()\n]*\)/g;
const OTHER_SEEDING =
  /seed\w{0,80}!?\(|[(,]\s*(?:seed|random_state)\s*=|(?:rng|RandomState|PRNGKey|Twister|Xoshiro)\(\w/i;

/** It has a token's form, and opens nothing. Made here, so that no scanner takes this file for a leak. */
const TOKEN = "ghp_" + btoa(sha256Hex("not a real token")).replace(/\W/g, "").slice(0, 36);

/** Each takes a package that passes a criterion, and breaks that one thing. */
export const BREAKING: Mutation[] = [
  {
    id: "delete-licence",
    description: "Deletes the licence file, and each sentence on the licence",
    breaks: "licence",
    edit(files) {
      const licences = files.named(LICENCE_FILE);
      const prose = [...files.documents, ...files.texts.filter(({ path }) => METADATA.test(path))]
        .filter(({ path }) => !LICENCE_FILE.test(path));
      const isOutOfReach = files.named(STRUCTURED_METADATA).some(({ text = "" }) => LICENCE_WORDS.test(text));
      if (isOutOfReach || files.hasClosedDocuments) return undefined;
      const edits = withoutSentences(prose, LICENCE_WORDS, { sparing: /doi\.org|zenodo|\bcit[ea]/i });
      return edits && { ...edits, ...deleting(licences) };
    },
  },
  {
    id: "unpin",
    description: "Strips the versions from requirements and conda files",
    breaks: "pinned-versions",
    edit(files) {
      const lists = files.texts.filter(({ path }) => REQUIREMENTS.test(path));
      const pinsElsewhere = files.documents.some(({ path, text }) => !REQUIREMENTS.test(path) && /\w==\d/.test(text));
      if (lists.length === 0 || pinsElsewhere || files.named(OTHER_MANIFEST).length > 0) return undefined;
      return changing(lists, (text) => text.replace(/^([ \t-]*[\w.[\]:][\w.[\]:-]*) *==? *\d[^\s;#]*/gm, "$1"));
    },
  },
  {
    id: "plant-home-path",
    description: "Makes a script of the workflow write to a home folder",
    breaks: "portable-paths",
    edit: (files) => appending(files.workflowScript(), writeTo("/home/kestrel/paper/finished.log")),
  },
  {
    id: "plant-drive-path",
    description: "Makes a script of the workflow change to a folder on a Windows drive",
    breaks: "portable-paths",
    // The criterion excuses a root setting that the docs say to edit.
    edit: (files) =>
      files.documents.some(({ text }) => /working directory|setwd|root (?:directory|folder)/i.test(text))
        ? undefined
        : appending(files.workflowScript(), changeFolder("D:/kestrel/paper")),
  },
  {
    id: "rename-script",
    description: "Renames a script that the README runs",
    breaks: "no-broken-references",
    edit: (files) => renamingScript(files, (name) => name.replace(/\.\w+$/, "_v2$&")),
  },
  {
    id: "recase-script",
    description: "Changes the letter case of a script that the README runs",
    breaks: "no-broken-references",
    edit: (files) =>
      renamingScript(files, (name) => name.replace(/[a-z](?![^.]{0,8}$)/, (letter) => letter.toUpperCase())),
  },
  {
    id: "dangling-link",
    description: "Adds a link to a page that is not there",
    breaks: "no-broken-references",
    edit: ({ readme }) =>
      readme?.path.endsWith(".md")
        ? { [readme.path]: `${readme.text}\n\nThere is more in [the appendix](appendix/further-remarks.md).\n` }
        : undefined,
  },
  {
    id: "undeclared-import",
    description: "Makes a script of the workflow load a package that nothing declares",
    breaks: "dependency-list",
    edit: (files) =>
      files.texts.some(({ text }) => /\b(?:rasterio|metafor|Gadfly)\b/.test(text)) ? undefined : appending(
        files.workflowScript(/\.(?:py|r|jl)$/i),
        { py: "import rasterio", r: "library(metafor)", jl: "using Gadfly" },
      ),
  },
  {
    id: "plant-token",
    description: "Puts an access token in a script of the workflow",
    breaks: "no-secrets",
    edit: (files) =>
      appending(files.workflowScript(), {
        py: `ACCESS = "${TOKEN}"`,
        r: `access <- "${TOKEN}"`,
        jl: `access = "${TOKEN}"`,
        sh: `ACCESS=${TOKEN}`,
        do: `global access "${TOKEN}"`,
      }),
  },
  {
    id: "plant-env-file",
    description: "Adds a filled-in .env file",
    breaks: "no-secrets",
    edit: (files) => files.named(/^\.env$/).length > 0 ? undefined : { ".env": `GITHUB_TOKEN=${TOKEN}\n` },
  },
  {
    id: "remove-seeds",
    description: "Removes every call that seeds a generator",
    breaks: "random-seeds",
    edit(files) {
      const unseeded = (text: string): string =>
        text.replace(SEEDING, "(0)").replace(/\b(default_rng|RandomState)\(\w+\)/g, "$1()")
          .replace(/^[ \t]*set (?:sort)?seed .*/gm, "");
      const remains = files.code.some(({ text }) => OTHER_SEEDING.test(unseeded(text)));
      const isDocumented = files.documents.some(({ text }) => /seed/i.test(text));
      return remains || isDocumented ? undefined : changing(files.code, unseeded);
    },
  },
  {
    id: "delete-container",
    description: "Deletes a Dockerfile that installs only from a manifest, and the sentences on it",
    breaks: "container",
    edit(files) {
      const [recipe, ...more] = files.named(CONTAINER_FILE);
      if (!recipe?.text || more.length > 0 || /install(?! -r )|^(?:CMD|ENTRYPOINT)/m.test(recipe.text)) {
        return undefined;
      }
      const edits = withoutSentences(files.documents, /docker|container/i, { sparing: /docker +(?:run|build|pull)/ });
      return edits && { ...edits, [recipe.path]: null };
    },
  },
  {
    id: "delete-weights",
    description: "Deletes the trained weights",
    breaks: "trained-models",
    edit(files) {
      const weights = files.named(WEIGHTS);
      const isLinked = files.documents.some(({ text }) => /download|hugging ?face|drive\.google/i.test(text));
      return weights.length === 0 || isLinked ? undefined : deleting(weights);
    },
  },
  {
    id: "unarchive",
    description: "Replaces the Zenodo address with one on a code host",
    breaks: "persistent-identifier",
    edit(files) {
      const replaced = (text: string): string => text.replace(ZENODO_ADDRESS, "https://github.com/kestrel/paper");
      const remains = files.texts.some((file) =>
        ARCHIVE_WORDS.test(file === files.readme ? replaced(file.text) : file.text)
      );
      return remains || !files.readme || files.hasClosedDocuments ? undefined : changing([files.readme], replaced);
    },
  },
  {
    id: "delete-citation",
    description: "Deletes a CITATION.cff that holds nothing but the reference",
    breaks: "citation",
    edit(files) {
      const [file] = files.named(/^CITATION\.cff$/);
      if (!file?.text || /^(?:version|date-released|license|doi|identifiers):/m.test(file.text)) return undefined;
      const inProse = files.documents.some(({ path, text }) =>
        !LICENCE_FILE.test(path) && /\bcit[ea]|et al|\b(?:19|20)\d\d\b/i.test(text)
      );
      return inProse ? undefined : deleting([file]);
    },
  },
  {
    id: "remove-version",
    description: "Removes the sentence that gives the package's version",
    breaks: "release-version",
    edit: (files) =>
      files.named(OTHER_MANIFEST).length > 0 ||
        files.texts.some(({ text }) => /^(?:version|date-released):/m.test(text))
        ? undefined
        : withoutSentences(files.documents, PACKAGE_VERSION, { sparing: ARCHIVE_WORDS }),
  },
  {
    id: "remove-run-time",
    description: "Removes each sentence that gives a duration",
    breaks: "run-time",
    // A documented run of ten minutes is a smoke test, and training of under an hour needs no weights.
    entails: ["smoke-test", "trained-models"],
    edit: (files) => withoutProse(files, DURATION, { sparing: HARDWARE }),
  },
  {
    id: "remove-hardware",
    description: "Removes each sentence that describes a machine",
    breaks: "hardware-described",
    edit: (files) => withoutProse(files, HARDWARE, { sparing: DURATION }),
  },
  {
    id: "plant-emails",
    description: "Turns the participants' pseudonyms into email addresses",
    breaks: "no-personal-data",
    edit(files) {
      const header = /^\uFEFF?"?(?:participant|respondent|subject|response)[_ ]?(?:id)?"?,/i;
      const table = files.texts.find(({ path, text }) => path.endsWith(".csv") && header.test(text));
      const address = (id: string): string => `\nk.${sha256Hex(id).slice(0, 6)}@kestrel-college.ac.uk`;
      return table && changing([table], (text) => text.replace(/\n(?:\w+|"\w+")(?=,)/g, address));
    },
  },
];

function deleting(files: { path: string }[]): Edits {
  return Object.fromEntries(files.map(({ path }) => [path, null]));
}

/** Undefined if nothing changes. */
export function changing(files: TextFile[], change: (text: string) => string): Edits | undefined {
  const edits = files.map(({ path, text }) => [path, change(text), text]).filter(([, after, text]) => after !== text);
  return edits.length > 0 ? Object.fromEntries(edits) : undefined;
}

/** `lines` has a statement for each file ending. */
function appending(script: TextFile | undefined, lines: Record<string, string>): Edits | undefined {
  return script && { [script.path]: `${script.text}\n${lines[posix.extname(script.path).slice(1).toLowerCase()]}\n` };
}

function writeTo(path: string): Record<string, string> {
  return {
    py: `open("${path}", "w").close()`,
    r: `writeLines("done", "${path}")`,
    jl: `write("${path}", "done")`,
    sh: `date > ${path}`,
    do: `log using "${path}", replace`,
  };
}

function changeFolder(path: string): Record<string, string> {
  return {
    py: `import os\nos.chdir("${path}")`,
    r: `setwd("${path}")`,
    jl: `cd("${path}")`,
    sh: `cd ${path}`,
    do: `cd "${path}"`,
  };
}

function renamingScript(files: Files, rename: (name: string) => string): Edits | undefined {
  const script = files.documentedScript();
  if (!script) return undefined;
  const path = posix.join(posix.dirname(script.path), rename(posix.basename(script.path)));
  return files.entries.some((entry) => entry.path === path) ? undefined : { [script.path]: null, [path]: script.text };
}

/** As `withoutSentences` over all the docs, where none of them is out of reach. */
function withoutProse(files: Files, pattern: RegExp, options: { sparing: RegExp }): Edits | undefined {
  const inNotebooks = files.texts.some(({ path, text }) => /\.(?:ipynb|rmd|qmd)$/i.test(path) && pattern.test(text));
  return files.hasClosedDocuments || inNotebooks ? undefined : withoutSentences(files.documents, pattern, options);
}

/** Undefined if a sentence to be removed also matches `sparing`, or is a table's row: more than one thing would go. */
function withoutSentences(files: TextFile[], pattern: RegExp, { sparing }: { sparing: RegExp }): Edits | undefined {
  const sentencesOf = (text: string): string[] => text.split(/(?<=[.!?] (?=[A-Z])|\n)/);
  const doomed = files.flatMap(({ text }) => sentencesOf(text)).filter((sentence) => pattern.test(sentence));
  if (doomed.some((sentence) => sparing.test(sentence) || sentence.includes("|"))) return undefined;
  const remainder = (sentence: string): string => pattern.test(sentence) ? /\r?\n$|$/.exec(sentence)![0] : sentence;
  return changing(files, (text) => sentencesOf(text).map(remainder).join("")) ?? {};
}
