import type { Line, ReportedDataset } from "../../../core/model/inventory.ts";
import { baseName, extensionOf } from "../../../core/package/names.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import { withoutSecrets } from "../../../core/sources/redact.ts";
import type { Link } from "../docs/links.ts";
import type { Passage } from "../docs/passages.ts";
import type { Input } from "../dry-run/inputs.ts";
import { isDataset } from "../dry-run/missing-files.ts";
import { citedLine, citedPath } from "../dry-run/report.ts";
import type { FileEvent } from "../dry-run/trace.ts";
import type { Facts } from "../facts.ts";
import { isSpecific } from "../locate.ts";
import { cached } from "../lookups.ts";
import { folderOf, foldersUpFrom, isAddress, isInside, UNKNOWN } from "../paths.ts";
import { traitsOf, WEIGHT_ENDINGS } from "../roles.ts";
import type { Place } from "../tree.ts";
import { shorten, uniqueBy } from "../words.ts";

/** Of those that are read, and of those that are only shipped. Past it, the latter are counted by folder. */
const MAX_FILES = 2000;
const MAX_LINKS = 30;
const NO_SOURCE =
  /shields\.io|badge|mybinder|\.(?:png|svg|jpe?g|gif|ipynb|py|r|sh)$|localhost|creativecommons|\/licenses?\//i;
const OF_DATA = /\bdata(?:sets?|bases?)?\b|corpus|\b(?:model|simulation) outputs?\b|\btraces\b/i;
const OF_SOFTWARE = /\binstall/i;
const TO_GET = /\b(?:download|obtain|fetch|get)/i;

/** What the code reads, then the other data that are shipped, then the data that the docs send a reader to fetch. */
export function datasetsOf({ tree, links, mentions, dryRun, workflow, data }: Facts): ReportedDataset[] {
  const lineAt = (place: Place): Line => ({ path: place.entry.file.path, line: citedLine(tree, place) });
  const outside = links.filter(({ target, match }) =>
    /^(?:https?|ftp|s3|gs):/.test(target) && !NO_SOURCE.test(target) && !match[0].startsWith("src=")
  );
  const linksIn = Map.groupBy(outside, ({ passage }) => passage);
  const linksAfter = Map.groupBy(outside, ({ passage }) => passage.lead);
  const linkOf = (passage: Passage): Link | undefined =>
    linksIn.get(passage)?.[0] ??
      (passage.kind === "heading" || passage.text.endsWith(":") ? linksAfter.get(passage)?.[0] : undefined) ??
      (passage.lead?.text.endsWith(":") ? linksIn.get(passage.lead)?.[0] : undefined);
  const naming = (name: string): Passage[] =>
    dryRun.explanations.passagesNaming(name).filter(({ entry }) => entry.role === "doc");
  const ofFolder = cached((folder: string): Passage[] => {
    const name = baseName(folder);
    // A folder such as `NAMCS` bears its dataset's name.
    if (/^[A-Z]{3}|[a-z]\d/.test(name) && !traitsOf(name).data) return naming(name);
    return folder === ""
      ? []
      : naming(name).filter(({ text }) =>
        [folder.includes("/") ? folder : `${name}/ `, `\`${name}\``, `\`${name}/\``, `${name} folder`, `${name} dir`]
          .some((form) => `${text} `.includes(form))
      );
  });
  const described = (path: string): Pick<ReportedDataset, "source" | "described_at"> => {
    const nearest = foldersUpFrom(folderOf(path)).map(ofFolder).find(({ length }) => length > 0) ?? [];
    // The README of another part of the package may speak of a namesake.
    const passages = [...naming(baseName(path)), ...nearest].filter(({ entry: { folder } }) =>
      isInside(path, folder) || /^docs?\b/i.test(folder)
    );
    const passage = passages.find(linkOf) ?? passages[0];
    const link = passage && linkOf(passage);
    return {
      source: link ? addressOf(link.target) : null,
      described_at: passage ? lineAt(passage) : null,
    };
  };

  const inputs = dryRun.inputs.filter((input) =>
    isData(input) && (input.read.run.step?.number || workflow.has(input.read.entry))
  )
    .sort((a, b) => Number(!a.read.run.step?.number) - Number(!b.read.run.step?.number));
  const reads = uniqueBy(inputs, ({ read }) => read.file?.path ?? read.path).slice(0, MAX_FILES);
  const read = reads.map(({ read, status, maker }): ReportedDataset => {
    const path = read.file?.path ?? read.path;
    const { source, described_at } = described(path);
    const fetched = isAddress(path) ? path : maker?.address;
    // A write under a name that cannot be told may as well be of another file.
    const isGuess = status === "produced" && path.startsWith(UNKNOWN) && maker?.path !== path;
    const isLinked = status === "linked" || status === "restricted" || status === "shipped";
    return {
      name: isAddress(path) ? addressOf(path) : citedPath(tree, path),
      status: fetched ? "linked" : isGuess ? "unknown" : status,
      source: fetched && !fetched.startsWith(UNKNOWN) ? addressOf(fetched) : isLinked ? source : null,
      described_at,
      read_at: lineAt(read),
      step: read.run.step?.number ?? null,
    };
  });

  const seen = new Set([...reads, ...dryRun.events.filter(({ action }) => action === "write").map((read) => ({ read }))]
    .map(({ read }) => read.file?.path ?? read.path));
  const rest = data.files.filter(({ path, folder, ending, traits }) =>
    !seen.has(path) && ending !== "rproj" && (traits.data || !(traits.results || /(?:^|\/)logs?$/i.test(folder)))
  );
  const isLong = rest.length > MAX_FILES;
  const shipped = [...Map.groupBy(rest, ({ path, folder }) => isLong ? folder.split("/", 3).join("/") : path)]
    .slice(0, MAX_FILES).map(([key, entries]): ReportedDataset => {
      const path = entries.length > 1 ? `${key}${key && "/"}${UNKNOWN}` : entries[0]!.path;
      const { source, described_at } = described(path);
      const row = {
        name: citedPath(tree, path),
        status: "shipped",
        source,
        described_at,
        read_at: null,
        step: null,
      } as const;
      return entries.length > 1 ? { ...row, files: entries.length } : row;
    });

  const fetched = uniqueBy(dryRun.events.filter(isDownloadOfData), ({ address }) => address)
    .filter(({ entry, address }) => workflow.has(entry) && !read.some(({ source }) => source === addressOf(address!)))
    .slice(0, MAX_LINKS).map((download): ReportedDataset => {
      const [source, step] = [addressOf(download.address!), download.run.step?.number ?? null];
      return { name: source, status: "linked", source, described_at: null, read_at: lineAt(download), step };
    });

  const holdsData = new Set(data.files.map(({ folder }) => folder));
  const known = new Set([...read, ...fetched, ...shipped].map(({ source }) => source));
  // Beside data that are shipped, a link says where they came from.
  const onShipped = new Set(
    mentions.filter(({ files: [file], folder }) =>
      file ? file.role === "data" : folder !== undefined && holdsData.has(folder)
    ).map(({ passage }) => passage),
  );
  const routes = new Set(dryRun.explanations.routes.filter((route) => {
    const { passage } = route as Partial<Link>;
    return passage && !onShipped.has(passage) && !onShipped.has(passage.lead!);
  }));
  const linked = uniqueBy(
    outside.filter((link) => {
      const words = `${link.passage.heading} ${link.passage.lead?.text.slice(-200) ?? ""} ${link.sentence}`.replace(
        /https?:\S+/g,
        "",
      );
      return routes.has(link) && link.entry.role === "doc" && OF_DATA.test(words) && TO_GET.test(words) &&
        !OF_SOFTWARE.test(link.sentence) &&
        !known.has(addressOf(link.target));
    }),
    ({ target }) => target,
  ).slice(0, MAX_LINKS).map((link): ReportedDataset => {
    const isNamed = /[A-Z\d]/.test(link.label) &&
      !/\b(?:here|link|this|click|download|https?:|drive|dropbox|baidu)/i.test(link.label);
    const source = addressOf(link.target);
    const name = isNamed ? mask(shorten(link.label.replace(/[*`]/g, ""))) : source;
    return { name, status: "linked", source, described_at: lineAt(link), read_at: null, step: null };
  });
  return [...read, ...fetched, ...shipped, ...linked];
}

function addressOf(target: string): string {
  return mask(withoutSecrets(target));
}

/** Installers and libraries are downloaded too. */
function isDownloadOfData({ action, address = "", path, unreached }: FileEvent): boolean {
  return action === "download" && !unreached && isAddress(address) &&
    ((isDataset(address) && !/\.(?:gz|txt)$/.test(address)) || traitsOf(`${path} ${baseName(address)}`).data);
}

function isData({ read: { path, kind, file, unreached, reach, entry }, status }: Input): boolean {
  if (kind === "code" || unreached || entry.role === "doc") return false;
  if (file) return file.role === "data" || file.role === "weights";
  // A script does without a file that it only reads if it is there.
  if (reach === "guarded" && status !== "shipped") return false;
  const isInData = traitsOf(kind === "listing" ? path : folderOf(path)).data;
  return isInData || (isSpecific(path) && (isDataset(path) || WEIGHT_ENDINGS.has(extensionOf(path))));
}
