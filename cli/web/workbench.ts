import type { Context } from "hono";
import type { Permissions } from "../../agents/committee/order.ts";
import type { JobRunner } from "../../agents/committee/jobs.ts";
import type { Store } from "../../core/store/store.ts";
import type { Fields, Offer } from "../../reports/web/configuration.tsx";
import type { Uploads } from "../../agents/committee/uploads.ts";

/** All that the routes may use. */
export interface Workbench {
  store: Store;
  runner: JobRunner;
  uploads: Uploads;
  permissions: Permissions & { store: string };
  /** The real paths of the only folders that a form may name. */
  folders: string[];
  profiles: Offer["profiles"];
  reviewer: string;
}

export async function fieldsOf(c: Context): Promise<Fields> {
  const fields = Map.groupBy(new URLSearchParams(await c.req.text()), ([name]) => name);
  return Object.fromEntries([...fields].map(([name, pairs]) => [name, pairs.map(([, value]) => value)]));
}
