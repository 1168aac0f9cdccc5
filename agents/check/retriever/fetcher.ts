/** The process that speaks HTTP to one host. It can write only in one folder of the cache. */
import { serveSupervisor } from "../../../core/sandbox/agent-process.ts";
import { get } from "./http-get.ts";

export type FetcherCalls = { get: typeof get };

serveSupervisor({ get } satisfies FetcherCalls);
