import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Keywords } from "../../../core/sensitive/keywords.ts";
import { findSecrets, isLoginFile } from "../../../core/sensitive/secrets.ts";
import { soupOf, testProperty } from "../../support/property.ts";
import { scrambled } from "../package/fixtures.ts";

const KEY = "9fK2mQ7xL4pZ" + "8vB1nR6tW3yC";
const HEX = "9f3a72b81c0d4e5f" + "6a7b8c2d1e0f4a3b5c6d7e8f";
const UUID = "9f3a72b8-1c0d-4e5f-" + "8a7b-8c2d1e0f4a3b";
const PASSWORD = "Harb0ur" + "Seal7";

const found = (text, file = "a.txt") =>
  findSecrets(text, { isLoginFile: isLoginFile(file) }).map((
    { start, end, certain },
  ) => [text.slice(start, end), certain]);

/** `§` stands for the value. */
const CREDENTIALS = [
  ["machine urs.earthdata.nasa.gov login ada password §", PASSWORD, true],
  ["machine api.wandb.ai\n  login user\n  password §\n", HEX, true, ".netrc"],
  ["machine ftp.tidelab.org login ada password §", "marlinspike", true, "_netrc"],
  ["# WRDS\nwrds-pgdata.wharton.upenn.edu:9737:wrds:ada:§\n", "marlinspike", true, "home/.pgpass"],
  ["db.tidelab.org:*:*:ada:§\r\n", PASSWORD, true, "pgpass.conf"],
  ['{"username":"ada","key":"§"}', HEX.slice(0, 32), true, "kaggle.json"],
  ["url: https://cds.climate.copernicus.eu/api/v2\nkey: §\n", `48213:${UUID}`, true, ".cdsapirc"],
  ['{"url": "https://api.ecmwf.int/v1", "key": "§"}', HEX, true, ".ecmwfapirc"],
  ["[client]\nhost=db.tidelab.org\npassword=§\n", "marlinspike", true, ".my.cnf"],
  ["[default]\naws_secret_access_key = §\n", `wJ8lrX2tnF/${KEY}/7MDe`, true, ".aws/credentials"],
  ["//registry.tidelab.org/:_authToken=§\n", UUID, true, ".npmrc"],
  ['{"auths": {"ghcr.io": {"auth": "§"}}}', btoa(`ada:${PASSWORD}42`), true, ".docker/config.json"],
  ["CENSUS_KEY=§\nDB_PASSWORD=postgres\n", HEX, true, ".Renviron"],
  ["DB_PASSWORD=§\n", PASSWORD, false, ".env"],
  ["§\n", HEX, false, "api_key.txt"],
  ['wandb.login(key="§")', HEX, true],
  ["wandb login --relogin §", HEX, true],
  ["wandb.login(key=&#x27;§&#x27;)", HEX, true],
  [String.raw`"wandb.login(key=\"§\")\n",`, HEX, true],
  ['os.environ["WANDB_API_KEY"] = "§"', HEX, true],
  ['os.environ.setdefault("COMET_API_KEY", "§")', KEY, true],
  ['Sys.setenv(FRED_API_KEY = "§")', HEX, true],
  ['census_api_key("§", install = TRUE)', HEX, true],
  ['global api_key "§"', KEY, true],
  ['api_key: str = "§"', KEY, true],
  ["ENV HF_TOKEN §", KEY, true],
  ["ENV DB_PASSWORD=§", "luhISxelxL" + "WxXMAxERAR", false],
  ['api_key = "§"', "XeDiJooIkX" + "kqUqBBzWpT", true],
  ["Our API key is §.", KEY, true],
  ["The key: api_key = “§”", KEY, true],
  ['<span>api_key</span> <span class="o">=</span> <span class="s">&quot;§&quot;</span>', KEY, true],
  ["<apiKey>§</apiKey>", KEY, true],
  ["python fit.py --api-key § --seed 1", KEY, true],
  ['curl -H "Authorization: Bearer §" https://api.tidelab.org', KEY, true],
  ['headers = {"X-Api-Key": "§"}', KEY, true],
  ["Authorization: Basic §", btoa(`ada:${PASSWORD}`), true],
  ["curl -u ada:§ https://data.tidelab.org/x.zip", PASSWORD, true],
  ["curl -L \\\n  --user 'ada:§' \\\n  https://data.tidelab.org/x.zip", PASSWORD, true],
  ["curl -u ada:§ https://data.tidelab.org/x.zip", "marlinspike", false],
  ["wget --user=ada --password=§ https://data.tidelab.org/x.zip", PASSWORD, true],
  ["mysql -h db.tidelab.org -u ada -p§ tides", PASSWORD, true],
  ["sshpass -p '§' ssh ada@hpc.tidelab.org", PASSWORD, true],
  ["docker login ghcr.io -u ada -p §", PASSWORD, true],
  ["PGPASSWORD=§ psql -h db.tidelab.org", PASSWORD, false],
  ['requests.get("https://data.tidelab.org", auth=("ada", "§"))', PASSWORD, true],
  ['smtp.login("ada", "§")', PASSWORD, true],
  ['smtp.login("ada@tidemail.org", "§")', "qkzvwhrt" + "mbnpdlsg", false],
  ['"Server=db.tidelab.org;Uid=ada;Pwd=§;"', PASSWORD, false],
  ["url = https://§@github.com/ada/tides.git", HEX, true],
  ["url = https://oauth2:§@gitlab.com/ada/tides.git", KEY, true],
  ["postgres://ada:§@db.tidelab.org/x", "Harb@ur7Seal", true],
  ["/v1?x=1&api_key=§&y=2", KEY, false],
  ['token = "§"', KEY, false],
  [String.raw`"done\n§"`, `hf_${scrambled(34, "ABCDEFGHJKabcdefghjk")}`, true],
  ["\x1b[32m§\x1b[0m", `AKIA${scrambled(16, "ABCDEFGHJK234567")}`, true],
  ["before§ after", `ghp_${scrambled(36)}`, true],
];
for (const [template, value, certain, file] of CREDENTIALS) {
  Deno.test(`finds the credential in ${JSON.stringify(template)}`, () =>
    assert.deepEqual(found(template.replace("§", value), file), [[value, certain]]));
}

const INNOCENT = [
  [`access_token: "${
    ['{"alg":"HS256"}', '{"sub":"1234567890"}'].map((part) => btoa(part).replaceAll("=", "")).join(".")
  }.${KEY}"`],
  ["machine urs.earthdata.nasa.gov login USER password YOUR_PASSWORD"],
  [`localhost:5432:tides:ada:${PASSWORD}`, ".pgpass"],
  ['{"username":"ada","key":"<your key>"}', "kaggle.json"],
  ["url: https://cds.climate.copernicus.eu/api\nkey: UID:APIKEY", ".cdsapirc"],
  ['wandb.login(key=os.environ["WANDB_KEY"])'],
  ["curl -u user:password https://data.tidelab.org"],
  ['curl -u "$USER:$PASS" https://data.tidelab.org'],
  [`curl -u elastic:${PASSWORD} http://localhost:9200`],
  ["mysql -h db.tidelab.org -u ada -p tides"],
  [`postgres://ada:${PASSWORD}@192.168.1.20/x`],
  [`key = "${HEX}"  # AES`],
  [`secret1: ${HEX}`],
  [`sha256: ${HEX}\ncache_key: ${HEX}`],
  [`[![codecov](https://codecov.io/gh/a/b/badge.svg?token=${KEY})]`],
  ['api_key = "Qwen2ForSequence2Classification3"'],
  ["password = config.password2024 # smtp"],
  ['tokenizer = "meta-llama/Llama-3.1-8B-Instruct"'],
  ["see https://news.org/sk-telecom-says-it-will-build-a-new-data-centre-in-seoul"],
  [`MKVLAAGIVGLLLAASIAGHKLMNPQRSTVWYACDEFGHIKLMNPQRSTVWY`],
  [`${scrambled(60)}AIza${scrambled(35)}${scrambled(40)}`],
];
for (const [text, file] of INNOCENT) {
  Deno.test(`finds none in ${JSON.stringify(text.slice(0, 60))}`, () => assert.deepEqual(found(text, file), []));
}

const KEYWORDS = ["key", "keys", "sk-", "token"];
testProperty(
  "keywords are found where a plain search finds them, across the blocks of a long text",
  [fc.constantFrom(0, 65_530), soupOf("key", "KEY", "s", "k-", "Token", "é", "→", "1", " ", "ke")],
  (padding, soup) => {
    const text = "0".repeat(padding) + soup;
    const places = [];
    new Keywords(KEYWORDS.map((word) => [word, word])).forEachIn(text, (word, start) => places.push(`${word}${start}`));
    const expected = KEYWORDS.flatMap((word) =>
      [...text.matchAll(new RegExp(word, "gi"))].map(({ index }) => word + index)
    );
    assert.deepEqual(places.sort(), expected.sort());
  },
);
