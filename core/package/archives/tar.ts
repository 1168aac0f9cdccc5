import { createTarDecoder } from "modern-tar";
import type { Chunks } from "../bytes.ts";
import type { Member } from "./member.ts";

export async function* tarMembers(chunks: Chunks): AsyncGenerator<Member> {
  const { readable, writable } = createTarDecoder({ strict: true });
  const stop = new AbortController();
  const piped = ReadableStream.from(chunks).pipeTo(writable, { signal: stop.signal });
  // A failure on the way in also fails the entries, and is thrown from there.
  const settled = piped.catch(() => {});
  try {
    for await (const { header, body } of readable) {
      const { name, size, type = "file", linkname = "" } = header;
      let isRead = false;
      if (type === "file") yield { kind: "file", name, size, content: () => (isRead = true, body) };
      else if (type === "directory") yield { kind: "folder", name };
      else if (type === "symlink") yield { kind: "symlink", name, target: linkname };
      else if (type === "link") yield { kind: "hard-link", name, target: linkname };
      else yield { kind: "special", name };
      // Cancelling a body that is already whole makes the library drop the next one, and wait for ever.
      if (!isRead) await body.pipeTo(new WritableStream());
    }
    await piped;
  } finally {
    stop.abort();
    await settled;
  }
}
