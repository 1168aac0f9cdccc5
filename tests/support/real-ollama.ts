export interface RealOllama {
  host: string;
  model: string;
}

/** A test against a real server. Without one it is skipped loudly, or fails when REPROJURY_REQUIRE_OLLAMA is 1. */
export function testWithOllama(
  name: string,
  test: (ollama: RealOllama) => Promise<void>,
  variable = "REPROJURY_TEST_MODEL",
): void {
  const host = Deno.env.get("OLLAMA_HOST");
  const model = Deno.env.get(variable);
  if (host && model) return Deno.test(`real Ollama: ${name}`, () => test({ host, model }));
  const lack = `it needs a running Ollama: set OLLAMA_HOST and ${variable}`;
  const required = Deno.env.get("REPROJURY_REQUIRE_OLLAMA") === "1";
  Deno.test(`real Ollama: ${name} (SKIPPED: ${lack})`, { ignore: !required }, () => {
    throw new Error(`REPROJURY_REQUIRE_OLLAMA=1 forbids skipping this test, and ${lack}.`);
  });
}

export function testWithEmbeddings(name: string, test: (ollama: RealOllama) => Promise<void>): void {
  testWithOllama(name, test, "REPROJURY_TEST_EMBEDDINGS");
}
