import assert from "node:assert/strict";
import { parsePointer } from "../../../../core/sources/git/placeholders.ts";
import { pointerTo } from "../../../support/git-server.ts";
import { digest } from "../../../support/retrieval.ts";

Deno.test("a pointer is known with either line ending, and text that only quotes one is not", () => {
  const pointer = pointerTo("abc");
  for (
    const text of [pointer, pointer.trim(), pointer.replaceAll("\n", "\r\n"), pointer.replace("git-lfs", "hawser")]
  ) {
    assert.deepEqual(parsePointer(text), { oid: digest("sha256", "abc"), size: 3 });
  }
  for (
    const text of [
      `Like this:\n${pointer}`,
      pointer.replace("size 3", "size -3"),
      pointer.replace("sha256:", "sha256:../"),
    ]
  ) {
    assert.equal(parsePointer(text), undefined);
  }
});
