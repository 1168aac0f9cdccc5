import assert from "node:assert/strict";
import * as fc from "fast-check";
import { mask } from "../../../core/sensitive/masking.ts";
import { soupOf, testProperty } from "../../support/property.ts";
import { scrambled } from "../package/fixtures.ts";

// Joined at run time, so that no scanner takes this file for a leak.
const TOKEN = ["ghp", "Zq8Lm2Xv7Rt4Bn9Kc3Wd6Hs1Fy5Pj0Ga2Ue8"].join("_");
const EMAIL = ["r.okafor", "tidelab.org"].join("@");
const KEY_BODY = btoa(String.fromCharCode(...Array.from({ length: 120 }, (_, index) => (index * 89 + 7) % 256)));
const KEY = ["-----BEGIN PRIVATE", `KEY-----\n${KEY_BODY.replace(/.{64}/g, "$&\n")}\n-----END PRIVATE KEY-----`].join(
  " ",
);
const around = soupOf("token", " = ", '"', "\n", ", ", "(", ")", "word", "# ", "é", "12");

for (
  const [kind, sensitive, telling] of [["token", TOKEN, TOKEN], ["email", EMAIL, EMAIL], [
    "key",
    KEY,
    KEY_BODY.slice(0, 30),
  ]]
) {
  testProperty(`a ${kind} is masked wherever it stands, and line numbers hold`, [around, around], (before, after) => {
    const text = `${before} ${sensitive} ${after}`;
    const masked = mask(text);
    assert.ok(!masked.includes(telling), masked);
    assert.equal(masked.split("\n").length, text.split("\n").length);
    assert.equal(mask(masked), masked);
  });
}

testProperty("plain prose is left alone", [fc.lorem({ mode: "sentences" })], (text) => assert.equal(mask(text), text));

const MASKED = {
  "a public IP address": ["from 131.188.40.189 at noon", "from [masked] at noon"],
  "a phone number": ["call +44 20 7946 0958", "call [masked]"],
  "a password in an address": [`postgres://ana:${scrambled(9)}@db.tidelab.org/x`, "postgres://ana:[masked]/x"],
  "a key that is handed to a client": ['set_key("9fK2mQ7xL4pZ8vB1nR6tW3yC")', 'set_key("[masked]")'],
  "a key in a query": ["/v1?x=1&access_token=9fK2mQ7xL4pZ8vB1nR6tW3yC", "/v1?x=1&access_token=[masked]"],
  "the password of a remote service": ['smtp(password="Harb0ur!x")', 'smtp(password="[masked]")'],
  "a private key that another cuts short": [
    `${KEY.split("\n", 2).join(" ")} ${KEY.split("\n")[0]}`,
    `${KEY.split("\n")[0]} [masked]${KEY.split("\n")[0]}`,
  ],
  "a generated key": ['api_key = "9fK2mQ7xL4pZ8vB1nR6tW3yC"', 'api_key = "[masked]"'],
};
for (const [name, [text, expected]] of Object.entries(MASKED)) {
  Deno.test(`masks ${name}`, () => assert.equal(mask(text), expected));
}

const INNOCENT = {
  "a version": "cuDNN 8.0.2.39",
  "a loopback address": "http://127.0.0.1:8080",
  "a git address": "git@github.com:lab/tidepool.git",
  "a lookup": 'api_key = os.environ["API_KEY"]',
  "a placeholder": 'token = "your-token-here"',
  "a password for this machine": 'connect("localhost", password="Harb0ur!x")',
  "a page's cursor": 'next_token = "9fK2mQ7xL4pZ8vB1nR6tW3yC"',
  "a decorator after an escaped line break": String.raw`"\n@app.route"`,
  "a local default": "postgres://postgres:admin123@localhost/db",
  "an image for dense screens": "logo@2x.png",
};
for (const [name, text] of Object.entries(INNOCENT)) {
  Deno.test(`does not mask ${name}`, () => assert.equal(mask(text), text));
}
