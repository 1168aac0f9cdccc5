/**
 * Starts the reader of `check FOLDER` as soon as this module loads. The two processes then load their code side by
 * side, and not one after the other.
 */
import { prestartReader } from "../agents/check/reader/client.ts";
import { callerPath } from "./options/paths.ts";

const [command, source] = Deno.args;
if (command === "check" && source) prestartReader(callerPath(source));
