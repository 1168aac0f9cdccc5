import { isVenueFile } from "../../check/planner/names.ts";
import type { Order } from "../order.ts";
import type { Item } from "./parcel.ts";

/** What travels to a worker. The order's paths are those in the parcel, and never the chair's or the worker's own. */
export interface JobData {
  rules_version: string;
  order: Order;
  items: Item[];
}

/** What travels back: an exported bundle, or that the content is unchanged, or why there is neither. */
export type JobResult = { exported: string } | { unchanged: true } | { error: string; code?: string };

/** The paths and addresses of an order, each put through `change`. A profile counts only if it is a venue's file. */
export function withSources(order: Order, change: (source: string) => string): Order {
  const { parts, paper, terms: { profile } } = order;
  return {
    ...order,
    parts: parts.map(change),
    paper: paper === undefined ? undefined : change(paper),
    terms: { ...order.terms, profile: profile !== undefined && isVenueFile(profile) ? change(profile) : profile },
  };
}
