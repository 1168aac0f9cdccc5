/** The published form of a reproduction's report. It is apart from the types, which must reach no library. */
import * as z from "zod";
import { CLAIM_STATUSES, OUTPUT_STATUSES } from "./outputs.ts";
import { FAULTS, OUTCOMES, REPAIR_KINDS, type ReproductionReport, STEP_STATUSES } from "./reproduction.ts";

const TEXT = z.string();
const PLACE = { path: TEXT.nullable(), line: z.int().nullable() };

const DIAGNOSIS = z.object({
  kind: TEXT,
  fault: z.enum(FAULTS),
  message: TEXT,
  fix: TEXT.nullable(),
  subject: TEXT.nullable(),
  ...PLACE,
  cell: z.int().optional(),
  excerpt: TEXT,
}).meta({ id: "diagnosis" });

export const REPRODUCTION_REPORT = z.object({
  schema_version: z.literal(1),
  run_id: TEXT,
  digest: TEXT,
  version: TEXT,
  started_at: TEXT,
  seconds: z.number(),
  package: z.object({ source: TEXT, name: TEXT, digest: TEXT }),
  paper: TEXT.nullable(),
  as_documented: z.enum(OUTCOMES),
  outcome: z.enum(OUTCOMES),
  summary: TEXT,
  build_only: z.boolean(),
  sandbox: z.object({
    kind: TEXT,
    timeout_seconds: z.number(),
    max_memory_bytes: z.number(),
    allowed_hosts: z.array(TEXT),
  }),
  environment: z.object({
    route: TEXT,
    description: TEXT.optional(),
    packages: z.record(TEXT, TEXT),
    diagnosis: DIAGNOSIS.optional(),
  }),
  first_stop: z.object({ step: z.int().nullable(), diagnosis: DIAGNOSIS }).nullable(),
  repairs: z.array(
    z.object({
      kind: z.enum(REPAIR_KINDS),
      message: TEXT,
      fix: TEXT,
      subject: TEXT,
      step: z.int().nullable(),
      ...PLACE,
    }),
  ),
  steps: z.array(z.object({
    command: TEXT,
    folder: TEXT,
    source: z.enum(["command", "prose", "inferred", "file"]),
    ...PLACE,
    ran_as: z.object({ command: TEXT, folder: TEXT }).optional(),
    status: z.enum(STEP_STATUSES),
    seconds: z.number(),
    exit_code: z.int().nullable(),
    diagnosis: DIAGNOSIS.nullable(),
    log: TEXT.nullable(),
    wrote: z.array(TEXT),
  })),
  outputs: z.array(z.object({
    path: TEXT,
    status: z.enum(OUTPUT_STATUSES),
    regenerated_as: TEXT.optional(),
    message: TEXT.optional(),
    differences: z.array(z.object({
      where: TEXT,
      shipped: TEXT.nullable(),
      regenerated: TEXT.nullable(),
      second_run: TEXT.nullable().optional(),
      status: z.enum(["differs", "needs-a-look", "within-noise", "equivalent"]),
    })).optional(),
  })),
  claims: z.array(
    z.object({
      text: TEXT,
      page: z.int().nullable(),
      reported: TEXT,
      found: TEXT.nullable(),
      status: z.enum(CLAIM_STATUSES),
      path: TEXT.optional(),
      where: TEXT.optional(),
      second_run: TEXT.optional(),
      proposed_by: TEXT.optional(),
    }),
  ),
  notes: z.array(TEXT),
}) satisfies z.ZodType<ReproductionReport>;
