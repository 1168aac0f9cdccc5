import assert from "node:assert/strict";
import { defaultStorePath, liesWithin } from "../../../core/store/location.ts";
import { scratch } from "../../support/scratch.ts";

const ignore = Deno.build.os === "windows";

Deno.test({ name: "the default store follows each platform's custom", ignore }, () => {
  const on = (os: string, variables: Record<string, string>) => defaultStorePath(os, (name) => variables[name]);
  assert.equal(on("linux", { HOME: "/h" }), "/h/.local/share/reprojury/store.db");
  assert.equal(on("linux", { HOME: "/h", XDG_DATA_HOME: "/x" }), "/x/reprojury/store.db");
  assert.equal(on("linux", { HOME: "/h", XDG_DATA_HOME: "relative" }), "/h/.local/share/reprojury/store.db");
  assert.equal(on("darwin", { HOME: "/h" }), "/h/Library/Application Support/reprojury/store.db");
  assert.equal(on("windows", { LOCALAPPDATA: "/l", HOME: "/h" }), "/l/reprojury/store.db");
  assert.throws(() => on("linux", {}), /--store/);
});

Deno.test({ name: "liesWithin sees through links, and is not misled by similar names", ignore }, () => {
  using folder = scratch({ "pkg/README.md": "" });
  Deno.symlinkSync(folder.path("pkg"), folder.path("link"));
  const within = (path: string) => liesWithin(folder.path(path), folder.path("pkg"));
  assert.deepEqual(["pkg", "pkg/new/s.db", "link/s.db", "pkg/..s.db"].map(within), [true, true, true, true]);
  assert.deepEqual(["pkg2/s.db", "s.db", "."].map(within), [false, false, false]);
});
