/** Formats that vendors document, so that a match is a credential wherever it stands. */
import { bitsPerCharacter, isStandIn, type Rule } from "./credential.ts";
import { matchAt, runBefore, valueSpan } from "./span.ts";

/** `starts` are the keywords. An `ambiguous` one is also the end of words, or occurs in Base64. */
const FORMATS: readonly (readonly [kind: string, starts: string, form: RegExp, ambiguous?: "ambiguous"])[] = [
  ["GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", /gh[pousr]_[A-Za-z\d]{36,80}/y],
  ["GitHub token", "github_pat_", /github_pat_\w{50,120}/y],
  ["GitLab token", "glpat- gldt- glrt- glptt-", /gl[a-z]{2,3}-[\w-]{20,128}(?:\.\w\w\.\w{9})?/y],
  // Without a digit or one of these letters, it is a peptide.
  ["AWS access key", "akia asia", /A[KS]IA(?=[A-Z]{0,15}[\dBJOUXZ])[A-Z\d]{16}/y, "ambiguous"],
  ["Google API key", "aiza", /AIza[\w-]{35}/y, "ambiguous"],
  ["Google client secret", "gocspx-", /GOCSPX-[\w-]{28}/y],
  ["Google access token", "ya2", /ya29\.[\w-]{60,2000}/y],
  ["Anthropic API key", "sk-ant-", /sk-ant-[\w-]{40,200}/y],
  ["API key", "sk-", /sk-(?:proj|svcacct|admin|or-v1|lf|None)-[\w-]{36,220}/y],
  ["API key", "sk-", /sk-[A-Za-z\d]{32,64}/y, "ambiguous"],
  ["API key", "gsk_ xai- pplx- nvapi- tvly-", /(?:gsk_|xai-|pplx-|nvapi-|tvly-(?:dev-)?)[A-Za-z\d]{32}[\w-]{0,60}/y],
  ["API key", "lsv2_ pcsk_ tgp_v1_", /(?:lsv2_[ps][tk]|pcsk|tgp_v1)_[\w-]{40,100}/y],
  ["Hugging Face token", "hf_ api_org_", /(?:hf|api_org)_(?=[a-z\d]{0,20}[A-Z])[A-Za-z\d]{34}/y, "ambiguous"],
  ["Weights & Biases key", "wandb_v1_", /wandb_v1_\w{60,100}/y],
  ["Kaggle token", "kgat_", /KGAT_[\da-f]{32}/y],
  ["Slack token", "xox xapp-", /(?:xox[abeoprs]|xapp-\d)-[\dA-Z]{8,14}-[A-Za-z\d-]{16,120}/y],
  ["Slack webhook", "hooks.slack.com", /hooks\.slack\.com\/services\/T\w{8,12}\/B\w{8,12}\/\w{24}/y],
  ["Discord webhook", "discord", /discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/[\w-]{60,80}/y],
  ["Telegram bot token", "telegram.org/bot", /telegram\.org\/bot\d{8,10}:[\w-]{35}/y],
  ["Stripe key", "sk_live_ rk_live_", /[sr]k_live_[A-Za-z\d]{20,120}/y],
  ["SendGrid key", "sg.", /SG\.[\w-]{22}\.[\w-]{43}/y],
  ["npm token", "npm_", /npm_[A-Za-z\d]{36}/y],
  ["PyPI token", "pypi-", /pypi-AgE[\w-]{50,250}/y],
  ["Docker token", "dckr_pat_", /dckr_pat_[\w-]{27}/y],
  ["Databricks token", "dapi", /dapi[\da-f]{32}/y, "ambiguous"],
  ["DigitalOcean token", "dop_v1_ doo_v1_", /do[op]_v1_[\da-f]{64}/y],
  ["Mapbox token", "sk.eyj", /sk\.eyJ[\w-]{40,200}\.[\w-]{22}/y],
  ["Notion token", "ntn_", /ntn_\d{11}[A-Za-z\d]{35}/y],
  ["Linear key", "lin_api_", /lin_api_[A-Za-z\d]{32,128}/y],
  ["Figma token", "figd_", /figd_[\w-]{40,200}/y],
  ["Grafana token", "glsa_ glc_", /glsa_[A-Za-z\d]{32}_[\da-f]{8}|glc_eyJ[A-Za-z\d+/]{32,400}/y],
  ["Shopify token", "shp", /shp(?:at|ca|pa|ss)_[\da-f]{32}/y],
  ["Vault token", "hvs. hvb.", /hv[sb]\.[\w-]{90,300}/y],
  ["1Password token", "ops_eyj", /ops_eyJ[A-Za-z\d+/]{100,1300}/y],
  ["private key", "age-secret-key-", /AGE-SECRET-KEY-1[A-Z\d]{58}/y],
];
const ENCODED = /[\w+/-]/;
const ENCODED_RUN = /[\w+/-]{0,40}/y;
/** An escaped line break or sign, or a terminal's colour. */
const ESCAPE = /(?:\\[nrt]|\\u[\da-f]{4}|%[\dA-F]{2}|\[[\d;]{0,8}m)$/;
const PRIVATE_KEY =
  /PRIVATE KEY(?: BLOCK)?-----(?:\\n|\s){0,8}(?<value>(?:[\w+/=:,."'\\\s]|-(?!----)){60,8000})(?=-----|$)/dy;
const PUTTY_KEY = /Private-Lines: \d{1,3}\s{1,2}(?<value>(?:[A-Za-z\d+/=]{20,64}\s{1,2}){1,60})/dy;

export const TOKEN_RULES: readonly (readonly [keyword: string, Rule])[] = [
  ...FORMATS.flatMap(([kind, starts, form, ambiguous]) =>
    starts.split(" ").map((start) => [start, tokenRule(kind, form, ambiguous !== undefined)] as const)
  ),
  ["private key", keyRule(PRIVATE_KEY)],
  ["private-lines", keyRule(PUTTY_KEY)],
];

function tokenRule(kind: string, form: RegExp, isAmbiguous: boolean): Rule {
  return (text, start, _, { isBinary }) => {
    const token = matchAt(form, text, start)?.[0];
    if (!token || isStandIn(token) || /(?:[_-][a-z]{3,12}){3}/.test(token.slice(7))) return undefined;
    const end = start + token.length;
    const before = ESCAPE.test(text.slice(Math.max(0, start - 12), start)) ? "" : runBefore(text, start, ENCODED, 40);
    const after = matchAt(ENCODED_RUN, text, end)![0];
    if (/[^/]$/.test(before) || /^[^/]/.test(after)) {
      const isInEncodedData = before.length + after.length >= 30 && bitsPerCharacter(before + after) > 3.5;
      if (isInEncodedData || (isAmbiguous && !isBinary)) return undefined;
    }
    return { kind, certain: true, start, end };
  };
}

function keyRule(form: RegExp): Rule {
  return (text, start) => {
    const match = matchAt(form, text, start);
    const body = match?.groups?.value ?? "";
    const isKey = /[A-Za-z\d+/]{40}/.test(body) && bitsPerCharacter(body) > 4;
    if (!isKey || text.slice(Math.max(0, start - 16), start).includes("END ")) return undefined;
    return { kind: "private key", certain: true, ...valueSpan(match!) };
  };
}
