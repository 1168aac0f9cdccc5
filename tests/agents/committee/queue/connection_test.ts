import assert from "node:assert/strict";
import { parseQueueAddress } from "../../../../agents/committee/queue/connection.ts";
import { soupOf, testProperty } from "../../../support/property.ts";

Deno.test("an address gives its server, and a warning where text would cross a network in the clear", () => {
  const password = "100%";
  assert.deepEqual(parseQueueAddress(`valkeys://ana%40lab:${password}@queue.example:6380/2`), {
    server: { host: "queue.example", port: 6380, db: 2, username: "ana@lab", password, tls: {} },
    place: "queue.example:6380",
  });
  const { server, warning } = parseQueueAddress("[::1]");
  assert.deepEqual([server.host, server.port, server.tls, warning], ["::1", 6379, undefined, undefined]);
  assert.match(parseQueueAddress("redis://queue.example").warning, /to queue\.example:6379 unencrypted/);
  for (const address of ["", "http://queue.example", "redis://queue.example/jobs"]) {
    assert.throws(() => parseQueueAddress(address), { name: "InputError", message: /redis:\/\/HOST:PORT/ });
  }
});

testProperty("any address is read or refused, and its password is never shown", [
  soupOf("%", "%zz", "é", ":", "@", "a"),
  soupOf("a", ":", "1", "/", "[", "]", "%", " "),
], (password, rest) => {
  try {
    const { place, warning } = parseQueueAddress(`redis://:hunter22${password}@h${rest}`);
    assert.doesNotMatch(place + warning, /hunter22/);
  } catch (error) {
    assert(error.name === "InputError" && !error.message.includes("hunter22"), error);
  }
});
