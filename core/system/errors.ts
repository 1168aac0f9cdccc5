/** Bad input or usage. The message names the cause and the next step; the command line prints it and exits 2. */
export class InputError extends Error {
  override name = "InputError";
  /** Stable and kebab-case, where a caller tells causes apart: `corrupt-archive`. */
  readonly code?: string;

  constructor(message: string, options: ErrorOptions & { code?: string } = {}) {
    super(message, options);
    if (options.code) this.code = options.code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A system error without its code and path, which the caller words itself. */
export function causeOf(error: unknown): string {
  return messageOf(error).replace(/ \(os error.*/s, "");
}
