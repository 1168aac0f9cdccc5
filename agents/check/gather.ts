/** Brings a submission onto this machine: reads the paper, follows its links, and retrieves what has an address. */
import { basename, resolve } from "node:path";
import type { SourceOptions } from "../../core/model/check-options.ts";
import { InputError } from "../../core/system/errors.ts";
import { locateSource } from "../../core/package/source.ts";
import type { Warning } from "../../core/package/types.ts";
import type { Unread } from "../../core/package/unread.ts";
import { addressKey } from "../../core/paper/links/addresses.ts";
import type { PaperLink } from "../../core/paper/types.ts";
import { unlessAborted } from "../../core/system/timeouts.ts";
import { asUnread } from "../../core/sources/left-out.ts";
import { withoutSecrets } from "../../core/sources/redact.ts";
import type { NotRetrieved, Retrieval } from "../../core/sources/types.ts";
import type { Trace } from "../../core/system/trace.ts";
import type { Source } from "./reader/client.ts";
import { type ReadPaper, readPaper } from "./reader/paper-client.ts";
import { locate, type Located } from "./locate.ts";
import type { CheckRequest } from "./request.ts";

export interface Gathered {
  parts: Source[];
  paper?: ReadPaper;
  /** Whether each was asked for, even if it could not be had. */
  hasPackage: boolean;
  hasPaper: boolean;
  retrievals: Retrieval[];
  /** The addresses of the package's parts that could not be retrieved. */
  missing: string[];
  /** What a record or a repository lists, and was not fetched. */
  leftOut: Unread[];
  warnings: Warning[];
  /** Why there is no package, although one was asked for. */
  error?: Warning;
}

type GatherRequest = SourceOptions & Pick<CheckRequest, "from" | "fromAuthors" | "leftOut" | "ask" | "signal">;

/** More are links to details, such as one experiment's results. */
const MAX_LINKS = 4;
const NAME_IT = "Name the package with --artifact ADDRESS or FOLDER, or judge the paper alone with --no-follow.";

export function gather(source: Located, request: GatherRequest, trace: Trace): Promise<Gathered> {
  if (source.path !== undefined) locateSource(source.path, source.isPaper ? "paper's file" : undefined);
  return unlessAborted(request.signal, () => new Gathering(request, trace).run(source));
}

/** Reads the paper that a user named, by its path or its address. Throws `InputError` if it cannot be had. */
export async function obtainPaper(
  named: string,
  request: GatherRequest,
  trace: Trace,
  view: { withMarkdown?: boolean } = {},
): Promise<ReadPaper> {
  const { path, address } = locate(named, request.from);
  const retrieval = address === undefined ? undefined : await retrieveTraced(address, "user", request, trace);
  if (retrieval?.status === "failed") throw new InputError(failureText(retrieval));
  if (retrieval?.holds === "package") throw notAPaper(retrieval);
  const file = path ?? retrieval!.path;
  return await readPaper({ path: file, name: basename(file) }, view);
}

class Gathering {
  #request: GatherRequest;
  #trace: Trace;
  #gathered: Gathered = {
    parts: [],
    retrievals: [],
    missing: [],
    leftOut: [],
    warnings: [],
    hasPackage: true,
    hasPaper: false,
  };
  #failures: NotRetrieved[] = [];

  constructor(request: GatherRequest, trace: Trace) {
    this.#request = request;
    this.#trace = trace;
    this.#gathered.leftOut = request.leftOut?.map(asUnread) ?? [];
  }

  async run(source: Located): Promise<Gathered> {
    const { paper, artifacts = [], from, follow = true } = this.#request;
    const gathered = this.#gathered;
    if (paper !== undefined) await this.#takePaper(locate(paper, from));
    const isPaper = await this.#take(source);
    for (const artifact of artifacts) await this.#takePart(locate(artifact, from));
    if (isPaper && artifacts.length === 0) {
      gathered.hasPackage = follow;
      if (follow) await this.#followLinks();
    }
    while (gathered.hasPackage && gathered.parts.length === 0 && await this.#askForPackage());
    return this.#conclude();
  }

  /** Returns whether it was the paper. */
  async #take(source: Located): Promise<boolean> {
    const retrieval = source.address === undefined ? undefined : await this.#retrieve(source.address, "user");
    const path = source.isPaper
      ? source.path
      : retrieval?.status === "retrieved" && retrieval.holds === "paper"
      ? retrieval.path
      : undefined;
    if (path === undefined) {
      this.#addPart(retrieval ?? source.path!);
      return false;
    }
    if (this.#gathered.hasPaper) {
      throw new InputError(
        "The source is a paper, and so is --paper. Give the package as the source, or leave out --paper.",
      );
    }
    await this.#readPaper(path);
    return true;
  }

  async #takePaper({ path, address }: Located): Promise<void> {
    this.#gathered.hasPaper = true;
    if (address === undefined) return await this.#readPaper(path);
    const retrieval = await this.#retrieve(address, "user");
    if (retrieval.status === "failed") {
      this.#gathered.warnings.push({ code: "not-retrieved", message: failureText(retrieval) });
    } else if (retrieval.holds === "package") throw notAPaper(retrieval);
    else await this.#readPaper(retrieval.path);
  }

  async #readPaper(path: string): Promise<void> {
    this.#gathered.hasPaper = true;
    this.#gathered.paper = await this.#trace.span("read the paper", {}, async (span) => {
      const read = await readPaper({ path, name: basename(path) });
      span.note({ form: read.outline.form, pages: read.outline.pages ?? 0, links: read.links.length });
      return read;
    });
    this.#gathered.warnings.push(...this.#gathered.paper.paper.warnings);
  }

  async #takePart({ path, address }: Located): Promise<void> {
    this.#addPart(address === undefined ? path : await this.#retrieve(address, "user"));
  }

  #addPart(part: Retrieval | string): void {
    const { parts } = this.#gathered;
    if (typeof part !== "string" && part.status === "failed") return void this.#failures.push(part);
    const path = typeof part === "string" ? locateSource(part).path : part.path;
    // A downloaded file is known by its own name, whose ending says that it is an archive.
    const name = typeof part === "string"
      ? basename(part) || part
      : Deno.statSync(path).isDirectory
      ? part.name
      : basename(path);
    if (!parts.some((other) => other.path === path)) parts.push({ path, name });
  }

  async #followLinks(): Promise<void> {
    const own = this.#gathered.paper!.links.filter(({ role }) => role === "artifact");
    const whole = own.filter((link) => !own.some(({ url }) => addressKey(link.url).startsWith(`${addressKey(url)}/`)));
    for (const link of whole.slice(0, MAX_LINKS)) {
      this.#request.onNotice?.(`Following ${withoutSecrets(link.url)}${pageOf(link)}`);
      const retrieval = await this.#retrieve(link.url, "paper");
      if (retrieval.status === "failed" || retrieval.holds === "package") this.#addPart(retrieval);
    }
    const left = whole.slice(MAX_LINKS).map(({ url }) => url);
    if (left.length === 0) return;
    const message = `Only the first ${MAX_LINKS} links were followed, and not ${
      left.join(", ")
    }. Choose among them with --artifact.`;
    this.#gathered.warnings.push({ code: "links-left", message });
  }

  /** Returns false if the user declines, or there is none to ask. */
  async #askForPackage(): Promise<boolean> {
    const { ask, from, onNotice } = this.#request;
    const answer = ask?.(
      `${this.#whyNoPackage()}\nThe package's folder, archive or address (Enter goes on without it):`,
    ).trim();
    if (!answer) return false;
    const earlier = this.#failures.splice(0);
    try {
      await this.#takePart(locate(answer.replace(/^(["'])(.*)\1$/, "$2"), from));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onNotice?.(error.message);
      this.#failures = earlier;
    }
    return true;
  }

  #whyNoPackage(): string {
    if (this.#failures.length > 0) return this.#failures.map(failureText).join("\n");
    const { outline: { name, illegible }, paper } = this.#gathered.paper!;
    return illegible && illegible !== "not-english"
      ? paper.illegible!.message
      : `${name} has no link that seems to lead to its authors' own code or data.`;
  }

  #conclude(): Gathered {
    const gathered = this.#gathered;
    if (gathered.hasPackage && gathered.parts.length === 0) {
      const code = this.#failures.length > 0 ? "not-retrieved" : "no-artifact-link";
      const error = { code, message: [this.#whyNoPackage(), ...gathered.hasPaper ? [NAME_IT] : []].join("\n") };
      return { ...gathered, error, missing: this.#failures.map(({ address }) => address) };
    }
    return {
      ...gathered,
      warnings: [
        ...gathered.warnings,
        ...this.#failures.map((failure) => ({ code: "not-retrieved", message: failureText(failure) })),
      ],
      // A project's web page is no part of its package.
      missing: this.#failures.filter(({ cause }) => cause !== "unsupported").map(({ address }) => address),
    };
  }

  async #retrieve(address: string, origin: "user" | "paper"): Promise<Retrieval> {
    const retrieval = await retrieveTraced(address, origin, this.#request, this.#trace);
    this.#gathered.retrievals.push(retrieval);
    if (retrieval.status === "retrieved") {
      this.#gathered.warnings.push(...retrieval.warnings);
      for (const one of retrieval.pin.left_out ?? []) this.#gathered.leftOut.push(asUnread(one));
    }
    return retrieval;
  }
}

function retrieveTraced(
  address: string,
  origin: "user" | "paper",
  request: GatherRequest,
  trace: Trace,
): Promise<Retrieval> {
  const { allowPrivate, offline, maxDownloadBytes: maxBytes, signal, onNotice: onProgress } = request;
  const cache = request.cache === undefined ? undefined : resolve(request.from ?? Deno.cwd(), request.cache);
  return trace.span("retrieve", { origin }, async (span) => {
    const { retrieve } = await import("./retriever/retrieve.ts");
    const retrieval = await retrieve(address, {
      origin: request.fromAuthors ? "paper" : origin,
      allowPrivate,
      offline,
      cache,
      maxBytes,
      signal,
      onProgress,
    });
    if (retrieval.status === "failed") span.fail();
    span.note(
      retrieval.status === "failed"
        ? { cause: retrieval.cause }
        : { service: retrieval.pin.service, cached: retrieval.cached },
    );
    return retrieval;
  });
}

function failureText({ address, message, next }: NotRetrieved): string {
  return `Could not retrieve ${address}: ${message} ${next}`;
}

function notAPaper({ address }: Retrieval): InputError {
  return new InputError(`${address} holds a package, and no paper. Give the paper's file, or the address of its PDF.`);
}

function pageOf({ page }: PaperLink): string {
  return page === null ? ", from the paper" : `, from page ${page} of the paper`;
}
