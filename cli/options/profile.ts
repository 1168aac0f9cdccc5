import { isVenueFile } from "../../agents/check/planner/names.ts";
import { callerPath } from "./paths.ts";

/** A profile's name as it is, and a venue's file as an absolute path. */
export function profileNamed(named: string): string {
  return isVenueFile(named) ? callerPath(named) : named;
}
