// Runs in a worker thread. It is loaded as text, so it can import nothing of ours: to load a worker from its file,
// Deno would need a read grant beyond the package.
import { Buffer } from "node:buffer";
import { parentPort, workerData } from "node:worker_threads";

type Unpdf = typeof import("unpdf");
type Pdf = Awaited<ReturnType<Unpdf["getDocumentProxy"]>>;

/** By their name: specifiers with a version, since a worker does not see package.json. */
const specifiers = workerData as Record<"unpdf" | "mammoth", string>;
const pdfs = new Map<number, Pdf>();
let opened = 0;

// Bytes come as buffers: Deno would look through a typed array for message ports, one element at a time.
const calls = {
  async load(library: keyof typeof specifiers): Promise<void> {
    await (await import(specifiers[library])).getResolvedPDFJS?.();
  },
  async docxHtml(bytes: ArrayBuffer): Promise<string> {
    const mammoth: typeof import("mammoth") = (await import(specifiers.mammoth)).default;
    const { value } = await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: "" })),
    });
    return value;
  },
  async openPdf(bytes: ArrayBuffer): Promise<{ pdf: number; count: number }> {
    const { getDocumentProxy }: Unpdf = await import(specifiers.unpdf);
    // No picture is decoded.
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, maxImageSize: 0 });
    pdfs.set(++opened, pdf);
    return { pdf: opened, count: pdf.numPages };
  },
  async pdfPage({ pdf, number, maxRuns }: { pdf: number; number: number; maxRuns: number }) {
    const page = await pdfs.get(pdf)!.getPage(number);
    const [{ items }, annotations] = await Promise.all([page.getTextContent(), page.getAnnotations()]);
    page.cleanup();
    const links: { url?: string; rect: number[] }[] = annotations.map(({ url, unsafeUrl = url, rect }) => ({
      url: unsafeUrl,
      rect,
    }));
    const texts = items.slice(0, maxRuns).filter((item) => "str" in item);
    return { view: page.view, texts, links, complete: items.length <= maxRuns };
  },
  /** The operators that change coordinates or draw a path, each with the matrix or the box that it names. */
  async pdfDrawing({ pdf, number }: { pdf: number; number: number }): Promise<[string, number[] | undefined][]> {
    const { OPS } = await (await import(specifiers.unpdf) as Unpdf).getResolvedPDFJS();
    const page = await pdfs.get(pdf)!.getPage(number);
    const { fnArray, argsArray } = await page.getOperatorList();
    page.cleanup();
    return fnArray.flatMap((operator, at): [string, number[] | undefined][] => {
      const args = argsArray[at];
      if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) return [["save", args?.[0]]];
      if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) return [["restore", undefined]];
      if (operator === OPS.transform) return [["transform", args]];
      return operator === OPS.constructPath ? [["path", args[2]]] : [];
    });
  },
  async closePdf(pdf: number): Promise<void> {
    await pdfs.get(pdf)?.loadingTask.destroy();
    pdfs.delete(pdf);
  },
};

export type ParserCalls = typeof calls;
export type ParserReply = { result: unknown } | { error: { name: string; message: string } };

// The PDF library leaves some of its background work to fail unheard.
globalThis.addEventListener("unhandledrejection", (event) => event.preventDefault());
// Standard output may carry the reader's answers.
console.log = console.info = console.error;

parentPort!.on("message", async ({ method, argument }: { method: keyof ParserCalls; argument: never }) => {
  const reply: ParserReply = await calls[method](argument).then(
    (result) => ({ result }),
    (error) => ({ error: { name: String(error?.name), message: String(error?.message) } }),
  );
  parentPort!.postMessage(reply);
});
