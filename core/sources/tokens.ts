import { Buffer } from "node:buffer";
import type { Parsed } from "./parse/parse.ts";
import type { Environment } from "./types.ts";

export interface Credential {
  header: string;
  value: string;
  /** For messages: "the token in OSF_TOKEN". */
  source: string;
}

interface Scheme {
  variable: string;
  /** The service's own hosts, over https. */
  hosts?: RegExp;
  /** Names the one installation that gets the token instead. */
  hostVariable?: string;
  /** Which of the host's paths take it in this form. Default: all. */
  paths?: RegExp;
  header?: string;
  value(token: string): string;
}

const SCHEMES: Scheme[] = [
  { variable: "GITHUB_TOKEN", hosts: /^github\.com$/, value: (token) => basic("x-access-token", token) },
  { variable: "GITHUB_TOKEN", hosts: /^api\.github\.com$/, value: bearer },
  {
    variable: "HF_TOKEN",
    hosts: /^huggingface\.co$/,
    paths: /\/info\/refs$/,
    value: (token) => basic("hf_user", token),
  },
  { variable: "HF_TOKEN", hosts: /^huggingface\.co$/, value: bearer },
  { variable: "DRYAD_TOKEN", hosts: /^datadryad\.org$/, value: bearer },
  { variable: "SWH_TOKEN", hosts: /^archive\.softwareheritage\.org$/, value: bearer },
  {
    variable: "GITLAB_TOKEN",
    hosts: /^gitlab\.com$/,
    hostVariable: "GITLAB_HOST",
    value: (token) => basic("oauth2", token),
  },
  { variable: "ZENODO_TOKEN", hosts: /^zenodo\.org$/, value: bearer },
  { variable: "OSF_TOKEN", hosts: /^(?:api\.|files\.(?:[\w-]+\.)?)?osf\.io$/, value: bearer },
  { variable: "FIGSHARE_TOKEN", hosts: /^(?:api|ndownloader)\.figshare\.com$/, value: (token) => `token ${token}` },
  // Each installation issues its own tokens, so there is no default that would be safe.
  { variable: "DATAVERSE_TOKEN", hostVariable: "DATAVERSE_HOST", header: "X-Dataverse-key", value: (token) => token },
];

function bearer(token: string): string {
  return `Bearer ${token}`;
}

function basic(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
}

/** The credentials of one retrieval, each bound to a scheme, host and port. */
export class Tokens {
  /** Every spelling of them, to be kept out of messages. */
  readonly secrets: string[] = [];
  #env: Environment["env"];
  #given = new Map<string, Credential>();
  #refused = new Map<string, Credential>();

  constructor(env: Environment["env"], login?: Parsed["login"]) {
    this.#env = env;
    for (const { variable, value } of SCHEMES) {
      const token = env[variable]?.trim();
      if (token) this.secrets.push(value(token), token);
    }
    if (!login) return;
    const value = basic(login.user, login.password);
    this.give(login.origin, { header: "Authorization", value, source: "the login in the address" });
    this.secrets.push(login.password || login.user);
  }

  /** Takes the place of a variable's token. */
  give(origin: string, credential: Credential): void {
    this.#given.set(origin, credential);
    this.secrets.push(credential.value);
  }

  for(url: URL): Credential | undefined {
    if (this.#refused.has(url.origin)) return undefined;
    const scheme = this.#schemeOf(url);
    const token = scheme && this.#env[scheme.variable]?.trim();
    if (this.#given.has(url.origin) || !token) return this.#given.get(url.origin);
    const { header = "Authorization", variable } = scheme;
    return { header, value: scheme.value(token), source: `the token in ${variable}` };
  }

  /** An expired token must not close what is open to everyone, so it is not sent again. */
  drop(url: URL, credential: Credential): void {
    this.#refused.set(url.origin, credential);
  }

  get dropped(): [origin: string, credential: Credential][] {
    return [...this.#refused];
  }

  /** Whether or not it was accepted. */
  offeredTo(url: URL): Credential | undefined {
    return this.#refused.get(url.origin) ?? this.for(url);
  }

  /** What the user can do to be let in at `url`, without a full stop, if there is a variable for it. */
  advice(url: URL): string | undefined {
    const used = this.offeredTo(url);
    if (used) return `Check that ${used.source} is valid and may read it`;
    const scheme = this.#schemeOf(url);
    if (scheme) return `Set ${scheme.variable}`;
    const dataverse = /\/api\/(?:datasets|files|access)\//.test(url.pathname);
    return dataverse ? `Set DATAVERSE_TOKEN, and DATAVERSE_HOST to ${url.origin}` : undefined;
  }

  #schemeOf({ origin, protocol, host, pathname }: URL): Scheme | undefined {
    return SCHEMES.find(({ hosts, hostVariable, paths }) => {
      const named = hostVariable && this.#env[hostVariable]?.trim();
      if (named) return URL.parse(named.includes("://") ? named : `https://${named}`)?.origin === origin;
      return protocol === "https:" && hosts?.test(host) && (paths?.test(pathname) ?? true);
    });
  }
}
