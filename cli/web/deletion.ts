import { join } from "node:path";
import type { Job } from "../../core/job.ts";
import { liesWithin } from "../../core/store/location.ts";
import { pruneUploads } from "../../core/store/uploads.ts";
import type { Workbench } from "./workbench.ts";

/** Deletes a check or a job, with its uploads and every plan and partial check that was made of them. */
export function deleteWork({ store, uploads, permissions }: Workbench, named: { job?: Job; run?: string }): void {
  const job = named.job ?? store.jobs().list().find(({ run }) => run === named.run);
  const ofJob = !job
    ? []
    : store.list().filter(({ id, digest, kind, label }) =>
      digest === job.run || id === job.plan_id ||
      (/^(?:check|plan)$/.test(kind) && liesWithin(label, join(uploads.folder, job.id)))
    );
  if (job) store.jobs().remove(job.id);
  store.delete([...ofJob.map(({ digest }) => digest), ...named.run ? [named.run] : []]);
  pruneUploads(permissions.store, store);
}
