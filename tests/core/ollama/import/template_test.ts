import assert from "node:assert/strict";
import { ollamaTemplate } from "../../../../core/ollama/import/template.ts";
import { soupOf, testProperty } from "../../../support/property.ts";
import { TINY_TEMPLATE } from "../../../support/tiny-model.ts";

const format = (jinja, bos = "") => ({ jinja, bos, eos: "</s>" });
const literals = ({ template }) => [...template.matchAll(/\{\{ (".*?") \}\}/g)].map(([, text]) => JSON.parse(text));

Deno.test("a template is read off its rendering, with every token that ends a turn as a stop", () => {
  const translated = ollamaTemplate(format(TINY_TEMPLATE));
  assert.deepEqual(literals(translated), [
    "<|begin|>SYSTEM: ",
    "<|end|><|begin|>USER: ",
    "<|begin|>USER: ",
    "<|end|><|begin|>ASSISTANT: ",
    "<|end|><|begin|>ASSISTANT: ",
    "<|end|><|begin|>USER: ",
  ]);
  assert.deepEqual(translated.stops, ["</s>", "<|end|>", "<|begin|>"]);
});

Deno.test("a model that refuses a system message gets it before the first question", () => {
  const jinja = "{{ bos_token }}{% for m in messages %}{% if m.role == 'system' %}{{ raise_exception('no') }}" +
    "{% elif m.role == 'user' %}[INST]{{ m.content }}[/INST]{% else %}{{ m.content + eos_token }}{% endif %}{% endfor %}";
  const translated = ollamaTemplate(format(jinja, "<s>"));
  assert.deepEqual(literals(translated), ["<s>[INST]", "\n\n", "<s>[INST]", "[/INST]", "[/INST]", "</s>[INST]"]);
});

Deno.test("a template that is broken, or loses a message, is refused with the way out", () => {
  for (const jinja of ["{% for", "{{ messages[-1].content }}", "plain text"]) {
    assert.throws(() => ollamaTemplate(format(jinja)), { name: "InputError", message: /--template FILE/ });
  }
});

const JINJA = [
  "{{ m.content }}",
  "{{ m.role }}",
  "{% if m.role == 'user' %}",
  "{% endif %}",
  "{{ '{{ .X }}' }}",
  '"',
  "{",
];

testProperty("any template is refused, or its text stands only in Go's strings", [
  soupOf(...JINJA),
  soupOf('"', "<e>", "\\"),
], (body, end) => {
  for (const turn of [body, `{{ m.content }}${end}`]) {
    try {
      const { template } = ollamaTemplate(format(`{% for m in messages %}${turn}{% endfor %}`));
      assert.match(template.replace(/"(?:[^"\\]|\\.)*"/g, ""), /^(?:\{\{ [^{}X<]* \}\})+$/);
    } catch (error) {
      assert.equal(error.name, "InputError", error);
    }
  }
});
