import { InvalidArgumentError, Option } from "commander";
import { ADJUSTABLE_LIMITS, type ReadingLimits } from "../../core/package/limits.ts";
import { parseSize } from "./arguments.ts";

export function limitOption(): Option {
  const names = Object.keys(ADJUSTABLE_LIMITS).join(", ");
  return new Option("--limit <name=value>", `change a limit on reading: ${names}`).argParser(
    (text, earlier: ReadingLimits = {}) => {
      const [name = "", value = ""] = text.split("=");
      if (!Object.hasOwn(ADJUSTABLE_LIMITS, name)) {
        throw new InvalidArgumentError(`Give NAME=VALUE, with one of ${names}.`);
      }
      const field = ADJUSTABLE_LIMITS[name as keyof typeof ADJUSTABLE_LIMITS];
      if (!field.endsWith("Bytes") && !/^\d{1,12}$/.test(value)) {
        throw new InvalidArgumentError(`Give ${name} a whole number.`);
      }
      return { ...earlier, [field]: field.endsWith("Bytes") ? parseSize(value) : Number(value) };
    },
  );
}
