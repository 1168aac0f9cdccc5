import { type ArtifactCriterion, type Conclusion, fail, NO_CODE, notApplicable, pass } from "../detector.ts";
import { surroundings } from "../facts/docs/docs.ts";
import type { Facts } from "../facts/facts.ts";
import { anyOf, listOf } from "../facts/words.ts";
import { DOCKERFILE } from "../facts/code/recipes.ts";
import { mayBeSaid } from "../unsaid.ts";

export const container: ArtifactCriterion = {
  id: "container",
  topic: "Code and Environment",
  subtopic: "Reproducibility & Infrastructure",
  scope: "artifact",
  question: "Is a complete system environment supplied?",
  additional_information:
    "A container or virtual machine also fixes the system libraries and tools that a language's own environment " +
    "leaves out.",
  input_needed: "Container and machine definitions such as a Dockerfile, and links to images.",
  detection_strategy:
    "Look for a definition with a base image, or for a named image or virtual machine built for the package.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code, or it runs only in a commercial host such as Stata, SAS or MATLAB.",
    pass: "A Dockerfile, Apptainer, Vagrant, Nix, Guix, dev-container or Binder definition for the workflow, or a " +
      "shipped or specifically linked image or VM built for it.",
    fail: "Only a language-level environment (conda, venv, renv); a CI file; a Compose file that only starts a " +
      "database; Docker merely mentioned.",
  },
  sources: ["sysart", "sigsoft-ae", "eurosys", "pwc"],
  rests_on: ["docs", "settings"],
  detect,
  advise: ({ code, dependencies }) => {
    const manifest = dependencies.declared.find(({ entry }) => entry.role === "settings")?.entry.path;
    const base = code.languages.map((language) => BASE_IMAGES[language]).find(Boolean) ?? "debian:<release>";
    return `Add a Dockerfile at the root that starts with "FROM ${base}", installs ${
      manifest ? `what ${manifest} lists` : "the dependencies"
    } and copies the code in.`;
  },
};

const BASE_IMAGES: Record<string, string> = {
  Python: "python:<version>",
  R: "rocker/r-ver:<version>",
  Julia: "julia:<version>",
  Java: "eclipse-temurin:<version>",
  JavaScript: "node:<version>",
  Rust: "rust:<version>",
};
const COMMERCIAL_HOST = /^(?:Stata|SAS|MATLAB|SPSS|Mathematica|GAMS)$/;
const DEFINITIONS: readonly (readonly [name: RegExp, content: RegExp])[] = [
  [DOCKERFILE, /^\s*FROM\s+\S/i],
  [/^singularity|^apptainer|\.def$/i, /^\s*Bootstrap:/i],
  [/^Vagrantfile$/, /\.box\b/],
  [/^(?:flake|shell|default)\.nix$/, /mkShell|mkDerivation|buildInputs|nixpkgs/],
  [/^\.?devcontainer\.json$/, /"image"|"build"|"dockerFile"/],
  [/^(?:manifest|guix|channels)\.scm$/, /specifications->manifest|\(package|\(channel/],
];
const LINKED_IMAGE = anyOf(
  /\b(?:docker|podman|singularity|apptainer) (?:pull|load)\b.{0,120}|hub\.docker\.com\/r(?:epository)?\/\S+|\b(?:ghcr|quay)\.io\/\S+/,
  /\bdocker run\b.{0,200} [a-z][\w-]+\/[\w.-]+(?::[\w.-]+)?(?: |$)|mybinder\.org\/(?:v2|repo)\/\S+|codeocean\.com\/capsule\/\S+|(?<![\w-])[\w-]+\.(?:ova|vdi|vmdk|sif|simg)\b/,
);
const STOCK_IMAGE =
  /\b(?:mysql|postgres|mongo|redis|neo4j|mariadb|elasticsearch|sonarqube|ubuntu|nvidia\/cuda|hello-world)\b/i;

function detect({ tree, docs, links, code, study, workflow }: Facts): Conclusion {
  if (!study.hasCode) return NO_CODE;
  const candidates = tree.entries.filter(({ role, ending }) => role === "settings" || ending === "scm");
  const defined = DEFINITIONS.flatMap(([name, content]) =>
    candidates.filter((entry) => name.test(entry.name)).map((entry) => tree.placeOf(entry, content))
  ).filter(({ line }) => line);
  const binder = tree.entries.filter(({ folder }) => /^\.?binder$/.test(folder)).map((entry) => ({ entry }));
  const shipped = tree.withEnding("sif", "simg", "ova").map((entry) => ({ entry }));
  const [definition] = [...defined, ...binder, ...shipped];
  if (definition) {
    return pass({
      doubts: [
        definition.entry.path.split("/").length > 2 && "a definition so deep in the package may be for one part only",
      ],
      headline: "defines a system environment",
      reason: `${definition.entry.path} defines a complete system environment.`,
      places: [definition],
    });
  }
  const images = docs.find(LINKED_IMAGE, { code: true }).filter(({ match }) => !STOCK_IMAGE.test(match[0]));
  const machines = links.filter((link) =>
    /^https?:/.test(link.target) && !/virtualbox\.org|vmware\.com|docker\.com/.test(link.target) &&
    /\b(?:VM|virtual machine|(?:docker|container|disk) image)\b/i.test(surroundings(link)) &&
    /drive\.google|zenodo|dropbox|figshare|box\.com|osf\.io|onedrive|sharepoint/.test(link.target)
  );
  const [image] = [...images, ...machines];
  if (image) {
    return pass({
      doubts: ["the image may not have been built for this package"],
      headline: "links an image or virtual machine",
      reason: `${image.entry.path} names a prebuilt image or virtual machine.`,
      places: [image],
    });
  }
  const used = [...new Set(workflow.sources.map(({ language }) => language))].filter((language) =>
    language !== "shell" && language !== "batch"
  );
  if (used.length > 0 && used.every((language) => COMMERCIAL_HOST.test(language))) {
    return notApplicable(`The workflow runs only in ${listOf(used)}, which cannot be shipped in a container.`, {
      doubts: [used.length < code.languages.length && "it also has code in a free language"],
    });
  }
  const mentioned = docs.find(/\b(?:docker|singularity|apptainer|vagrant|virtual machine|binder)\b/i, { code: true });
  return fail({
    doubts: [
      mentioned.length > 0
        ? "the docs may describe an image in words"
        : mayBeSaid(docs, "virtualbox, vmware, qemu, appliance, vm, registry, preinstalled, pre installed, capsule"),
      COMMERCIAL_HOST.test(code.languages[0]!) && "it may run only in a commercial program",
    ],
    byAbsence: true,
    headline: mentioned[0]
      ? `mentions ${mentioned[0].match[0]}, but no definition or image comes with it`
      : "there is no container or virtual machine",
    reason:
      "Searched for a Dockerfile, an Apptainer, Vagrant, Nix, Guix, dev-container or Binder definition, and a linked image, and found none.",
    places: mentioned.slice(0, 2),
  });
}
