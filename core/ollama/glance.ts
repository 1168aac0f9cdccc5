import { directClient, type OllamaHost } from "./host.ts";
import { fullName } from "./names.ts";

const ANSWER_WITHIN_MS = 5000;

/** The full names of a server's models, or `undefined` if it gives none. It loads no library, so it is quick. */
export async function glanceAtModels(host: OllamaHost): Promise<string[] | undefined> {
  using client = directClient(host);
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), ANSWER_WITHIN_MS);
  try {
    const response = await fetch(`${host.url}/api/tags`, {
      client,
      redirect: "error",
      signal: deadline.signal,
      headers: host.authorization ? { Authorization: host.authorization } : {},
    });
    const { models } = await response.json() as { models: { name: string }[] };
    return models.map(({ name }) => fullName(name));
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}
