# Sourced by .ci/run from the project's root, with `deno` on PATH and the functions `at_exit` and `conda_program`.
# Starts a private Ollama server with two small models, and exports what the tests against it read.

ollama_start() {
  local cache=$ci_cache program port log server attempt
  mkdir -p "$cache/models" "$cache/home" || return 1
  program=$(conda_program ollama 'ollama>=0.24=cpu*') || return 1
  port=$(deno eval 'console.log(String(Deno.listen({ hostname: "127.0.0.1", port: 0 }).addr.port))') || return 1
  log=$cache/server.log
  export OLLAMA_HOST=127.0.0.1:$port REPROJURY_REQUIRE_OLLAMA=1

  # Its own HOME keeps the key that Ollama generates out of the user's.
  HOME=$cache/home OLLAMA_MODELS=$cache/models OLLAMA_NO_CLOUD=1 "$program" serve >"$log" 2>&1 &
  server=$!
  at_exit "kill $server 2>/dev/null && wait $server || true"
  for attempt in $(seq 120); do
    "$program" list >/dev/null 2>&1 && break
    if [ "$attempt" = 120 ] || ! kill -0 "$server" 2>/dev/null; then
      echo "Ollama did not start. The end of $log:" >&2
      tail -n 20 "$log" >&2
      return 1
    fi
    sleep 0.5
  done

  export REPROJURY_TEST_EMBEDDINGS=granite-embedding-107m-multilingual
  deno task --quiet reprojury models import ibm-granite/granite-embedding-107m-multilingual >/dev/null ||
    echo "No model of embeddings could be imported from Hugging Face, so the tests that need one will fail." >&2

  export REPROJURY_TEST_MODEL=smollm2-135m-one-thread
  if deno task --quiet reprojury models import HuggingFaceTB/SmolLM2-135M-Instruct >/dev/null; then
    # Threads that wait for each other crawl while other tests hold a core.
    printf 'FROM smollm2-135m-instruct\nPARAMETER num_thread 1\n' >"$cache/Modelfile"
    "$program" create "$REPROJURY_TEST_MODEL" --file "$cache/Modelfile" >/dev/null 2>&1
    return
  fi

  echo "NO MODEL COULD BE IMPORTED FROM HUGGING FACE. The tests use a tiny one with random weights instead," >&2
  echo "which proves only the mechanics, and nothing about a juror's judgement." >&2
  export REPROJURY_TEST_MODEL=tiny-random
  deno run --quiet --allow-read --allow-write="$cache" tests/support/tiny-model.ts "$cache/tiny-random" &&
    deno task --quiet reprojury models import "$cache/tiny-random" --force >/dev/null
}

ollama_start || exit 1
