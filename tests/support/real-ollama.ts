export interface RealOllama {
  host: string;
  model: string;
}

export function realOllama(variable = "REPROJURY_TEST_MODEL"): RealOllama | undefined {
  const [host, model] = [Deno.env.get("OLLAMA_HOST"), Deno.env.get(variable)];
  return host && model ? { host, model } : undefined;
}

/** A test against a real server. Without one it is skipped loudly, or fails when REPROJURY_REQUIRE_OLLAMA is 1. */
export function testWithOllama(
  name: string,
  test: (ollama: RealOllama) => Promise<void>,
  variable = "REPROJURY_TEST_MODEL",
): void {
  const real = realOllama(variable);
  if (real) return Deno.test(`real Ollama: ${name}`, () => test(real));
  const lack = `it needs a running Ollama: set OLLAMA_HOST and ${variable}`;
  const required = Deno.env.get("REPROJURY_REQUIRE_OLLAMA") === "1";
  Deno.test(`real Ollama: ${name} (SKIPPED: ${lack})`, { ignore: !required }, () => {
    throw new Error(`REPROJURY_REQUIRE_OLLAMA=1 forbids skipping this test, and ${lack}.`);
  });
}

export function testWithEmbeddings(name: string, test: (ollama: RealOllama) => Promise<void>): void {
  testWithOllama(name, test, "REPROJURY_TEST_EMBEDDINGS");
}
