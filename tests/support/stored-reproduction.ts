import { sealBundle } from "../../core/store/bundle.ts";

export const HOSTILE = "<script>alert(1)</script> | [a](https://example.org) `";
const picture = `data:image/png;base64,${
  Deno.readFileSync(new URL("../fixtures/outputs/a.png", import.meta.url)).toBase64()
}`;
const step = {
  folder: ".",
  source: "command",
  path: "README.md",
  line: 3,
  seconds: 1,
  exit_code: 0,
  diagnosis: null,
  wrote: [],
};
const diagnosis = {
  kind: "error",
  fault: "package",
  message: HOSTILE,
  fix: "Mend it.",
  subject: null,
  path: "b.py",
  line: 2,
  excerpt: HOSTILE,
};
export const SEALED_REPRODUCTION = sealBundle({
  kind: "reproduction",
  label: "/moss",
  summary: "stopped",
  entries: {
    "reproduction.json": {
      schema_version: 1,
      version: "0.1.0",
      started_at: "2026-01-02T03:04:05.000Z",
      seconds: 5,
      package: { source: "/moss", name: "moss", digest: `sha256:${"a".repeat(64)}` },
      paper: "paper.pdf",
      as_documented: "stopped",
      outcome: "stopped",
      summary: "Step 2 failed.",
      build_only: false,
      sandbox: { kind: "bubblewrap", timeout_seconds: 3600, max_memory_bytes: 2 ** 32, allowed_hosts: [] },
      environment: { route: "pins", packages: { numpy: "2.1.0" } },
      first_stop: null,
      repairs: [{
        kind: "output-folder",
        message: "Made out/.",
        fix: "Make it.",
        subject: "out",
        step: 1,
        path: "a.py",
        line: 1,
      }],
      steps: [
        { ...step, command: "python a.py", status: "ok", log: "logs/step-1.log", wrote: ["out/t 1#.csv", "f.png"] },
        { ...step, command: HOSTILE, status: "failed", log: "logs/step-2.log", diagnosis },
        { ...step, command: "python c.py", status: "not-attempted", log: null },
      ],
      outputs: [
        { path: "f.png", status: "needs-a-look", message: "1% of the pixels differ." },
        { path: "gone.csv", status: "not-regenerated" },
        {
          path: "out/t 1#.csv",
          status: "differs",
          message: "1 value differs.",
          differences: [{ where: HOSTILE, shipped: "auc 0.83", regenerated: "auc 0.84", status: "differs" }],
        },
      ],
      claims: [
        {
          text: HOSTILE,
          page: 5,
          reported: "0.83",
          found: "0.84",
          status: "differs",
          path: "out/t 1#.csv",
          where: "line 1",
        },
        { text: "We kept 120 plots.", page: 2, reported: "120", found: null, status: "not-found" },
      ],
      notes: [],
    },
    "logs/step-1.log": new TextEncoder().encode(HOSTILE),
    "pictures.json": [{
      path: "f.png",
      where: "",
      shipped: picture,
      regenerated: picture,
      changes: "https://example.org/a.png",
    }],
  },
});
