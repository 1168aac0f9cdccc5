import assert from "node:assert/strict";
import { readVenueFile } from "../../../agents/planner/venue-file.ts";
import { InputError } from "../../../core/errors.ts";
import { ALL_CRITERIA } from "../../../criteria/catalogue.ts";
import { scratch } from "../../support/scratch.ts";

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
  for (const { profile, models } of [text, utf16, windows1252, json].map(venueIn)) {
    assert.deepEqual([profile.name, profile.required, models], ["Café", ["licence", "citation"], false]);
  }
});

for (
  const [fault, content, says] of [
    ["nothing", "", /venue\.yaml: /],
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
