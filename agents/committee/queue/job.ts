import { isVenueFile } from "../../check/planner/names.ts";
import type { Order } from "../order.ts";
import type { RunOrder } from "../reproducing.ts";
import type { Item } from "./parcel.ts";

/** What travels to a worker. The order's paths are those in the parcel, and never the chair's or the worker's own. */
export interface JobData<Sent extends Order | RunOrder = Order> {
  rules_version: string;
  order: Sent;
  items: Item[];
}

/** What travels back: an exported bundle, or that the content is unchanged, or why there is neither. */
export type JobResult = { exported: string } | { unchanged: true } | { error: string; code?: string };

/** The paths and addresses of an order, each put through `change`. A profile counts only if it is a venue's file. */
export function withSources<Sent extends Order | RunOrder>(order: Sent, change: (source: string) => string): Sent {
  const { parts, paper, terms } = order;
  const profile = profileOf(order);
  return {
    ...order,
    parts: parts.map(change),
    paper: paper === undefined ? undefined : change(paper),
    terms: profile !== undefined && isVenueFile(profile) ? { ...terms, profile: change(profile) } : terms,
  };
}

export function profileOf({ terms }: Order | RunOrder): string | undefined {
  return "profile" in terms ? terms.profile : undefined;
}
