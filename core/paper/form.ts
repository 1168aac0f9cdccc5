import { InputError } from "../system/errors.ts";
import { decodeText, latin1, looksLikeText, looksLikeTextWithNuls } from "../package/decode.ts";
import { FORM_BYTES, formOf, signatureOf } from "../package/form.ts";
import { extensionOf } from "../package/names.ts";
import { paperFormOf } from "./source.ts";
import type { PaperForm } from "./types.ts";

const FORMATS = "Give a PDF, LaTeX, Markdown or Word file.";

/** What a file holds, by its content before its name. Throws `InputError` if that is no paper. */
export function formIn(name: string, bytes: Uint8Array): PaperForm {
  const named = paperFormOf(name) ?? (extensionOf(name) === "txt" ? "markdown" : undefined);
  const signature = signatureOf(bytes);
  const isNamedAsText = named === "latex" || named === "markdown";
  const start = bytes.subarray(0, FORM_BYTES);
  if (signature === "pdf" || (!isNamedAsText && latin1(start.subarray(0, 1024)).includes("%PDF-"))) return "pdf";
  if (signature === "rtf" || (signature === "zip" && named === "word")) return "word";
  const refusal = (problem: string): InputError => new InputError(`${name} ${problem}`);
  if (bytes.length === 0) throw refusal(`is empty. ${FORMATS}`);
  if (signature === "ole" && named) {
    throw refusal("is in Word's old format, or has a password. Save it as a plain .docx or PDF.");
  }
  if (formOf(name, start) === "lfs-pointer") throw refusal("is a Git LFS pointer. Fetch the file with `git lfs pull`.");
  if (/^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head)\b/i.test(decodeText(start, false))) {
    throw refusal("is a web page, which may have come in place of a download. Save the paper itself, as a PDF.");
  }
  if (!named) throw refusal(`is no paper that can be read. ${FORMATS}`);
  if (isNamedAsText && (looksLikeText(start) || looksLikeTextWithNuls(start))) return named;
  throw refusal(`is not the .${extensionOf(name)} file that its name says. ${FORMATS}`);
}
