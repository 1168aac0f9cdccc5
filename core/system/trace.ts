import { randomBytes } from "node:crypto";

/** Names, counts and digests. Only `query` may hold words about the package, and it is never exported. */
export type Attributes = Record<string, string | number | boolean>;

/** A row of a bundle's `trace.json`. It is a stored format: add to it, and change nothing. */
export interface Span {
  span_id: string;
  parent_id: string | null;
  name: string;
  kind: "step" | "search" | "model";
  /** In milliseconds since 1970. */
  start: number;
  end: number;
  failed: boolean;
  attributes: Attributes;
}

export interface StoredTrace {
  trace_id: string;
  /** The root first, and each parent before its children. */
  spans: Span[];
}

export function now(): number {
  return performance.timeOrigin + performance.now();
}

/** A span that is under way, inside which others can start. Each task is handed its own, so tasks may overlap. */
export class Trace {
  #whole: StoredTrace;
  #span: Span;

  private constructor(whole: StoredTrace, span: Pick<Span, "parent_id" | "name" | "kind" | "attributes">) {
    const start = now();
    this.#whole = whole;
    this.#span = { span_id: randomBytes(8).toString("hex"), ...span, start, end: start, failed: false };
    whole.spans.push(this.#span);
  }

  static start(name: string): Trace {
    const whole = { trace_id: randomBytes(16).toString("hex"), spans: [] };
    return new Trace(whole, { parent_id: null, name, kind: "step", attributes: {} });
  }

  async span<T>(
    name: string,
    { kind = "step", ...attributes }: Attributes & { kind?: Span["kind"] },
    work: (trace: Trace) => T | Promise<T>,
  ): Promise<T> {
    const child = new Trace(this.#whole, { parent_id: this.#span.span_id, name, kind, attributes });
    try {
      return await work(child);
    } catch (error) {
      child.fail();
      throw error;
    } finally {
      child.#span.end = now();
    }
  }

  /** Adds a span that another process timed. */
  record(name: string, timed: Pick<Span, "kind" | "start" | "end" | "attributes">): void {
    Object.assign(new Trace(this.#whole, { parent_id: this.#span.span_id, name, ...timed }).#span, timed);
  }

  /** Since this span started. */
  get seconds(): number {
    return Math.round(now() - this.#span.start) / 1000;
  }

  note(attributes: Attributes): void {
    Object.assign(this.#span.attributes, attributes);
  }

  fail(): void {
    this.#span.failed = true;
  }

  /** The whole trace, with this span ended now. */
  snapshot(): StoredTrace {
    this.#span.end = now();
    return structuredClone(this.#whole);
  }
}

/** As `Trace.span`, for work that is not always traced. */
export async function within<T>(
  trace: Trace | undefined,
  name: string,
  attributes: Attributes & { kind?: Span["kind"] },
  work: (trace?: Trace) => Promise<T>,
): Promise<T> {
  return await (trace ? trace.span(name, attributes, work) : work());
}
