import assert from "node:assert/strict";
import { readPlanFile } from "../../../../agents/check/planner/plan-file.ts";
import { readVenueFile } from "../../../../agents/check/planner/venue-file.ts";
import { InputError } from "../../../../core/system/errors.ts";
import { ALL_CRITERIA } from "../../../../criteria/catalogue.ts";
import { soupOf, testProperty } from "../../../support/property.ts";
import { scratch } from "../../../support/scratch.ts";

function venueIn(content) {
  using folder = scratch({ "venue.yaml": content });
  return readVenueFile(folder.path("venue.yaml"), ALL_CRITERIA);
}
const withCriterion = (lines) =>
  `name: V\ncriteria:\n  - question: Is it so?\n    pass: It is.\n    ${lines.join("\n    ")}\n`;

Deno.test("a venue's file is read as YAML or JSON, in any common encoding", () => {
  const text = "venue_version: '1'\r\nname:\u00A0Café\r\nrequired: Licensing & Citation\r\nmodels: no\r\n";
  const utf16 = new Uint8Array(Uint16Array.from(`\uFEFF${text}`, (character) => character.charCodeAt(0)).buffer);
  const windows1252 = Uint8Array.from(text, (character) => character.charCodeAt(0));
  const json = JSON.stringify({ name: "Café", required: ["licence", "citation"], models: false });
  for (const { profile, models } of [text, utf16, windows1252, json, `\`\`\`yaml\r\n${text}\`\`\`\r\n`].map(venueIn)) {
    assert.deepEqual([profile.name, profile.required, models], ["Café", ["licence", "citation"], false]);
  }
});

for (
  const [fault, content, says] of [
    ["nothing", "", /venue\.yaml: it is empty/],
    ["broken YAML", "name: [V", /not valid YAML/],
    ["a misspelt field", "name: V\nrequierd: [licence]", /requierd/],
    ["a misspelt criterion", "name: V\nrequired: [license]", /Did you mean licence/],
    ["an unknown parent", "name: V\nextends: acm", /The profiles are/],
    ["a contradiction", "name: V\nrequired: [licence]\nskip: [licence]", /licence is required, and also/],
    ["a later version", "venue_version: 2\nname: V", /venue_version/],
    ["code", "name: !!js/function 'function () {}'", /not valid YAML/],
    ["anchors", "name: &a V\ndescription: *a", /anchors/],
    ["one of our ids", withCriterion(["id: licence"]), /licence is taken/],
    ["an empty rule", withCriterion(["id: own", "rule: {}"]), /rule is empty/],
    ["files in a paper", withCriterion(["id: own", "scope: paper", "rule: { files: [a] }"]), /only text/],
  ]
) {
  Deno.test(`a venue's file with ${fault} is refused`, () => {
    assert.throws(() => venueIn(content), (error) => error instanceof InputError && says.test(error.message));
  });
}

const KEYS = "name extends required optional skip waive packs waivers criteria id question pass rule files profile";
testProperty(
  "any file is read as a venue or a plan, or refused by its name",
  [soupOf(
    ...KEYS.split(" ").map((key) => `\n${key}: `),
    "\n  - ",
    "\n  ",
    "licence",
    "a: b",
    "[",
    "]",
    "{}",
    "1",
    "no",
    "~",
  )],
  (text) => {
    using folder = scratch({ "venue.yaml": `name: V${text}`, "plan.yaml": text });
    for (const [name, read] of [["venue.yaml", readVenueFile], ["plan.yaml", readPlanFile]]) {
      try {
        assert.equal(typeof read(folder.path(name), ALL_CRITERIA).skip, "object");
      } catch (error) {
        assert(error instanceof InputError && error.cause instanceof InputError, error.cause?.stack);
        assert(error.message.startsWith(folder.path(name)));
      }
    }
  },
  500,
);
