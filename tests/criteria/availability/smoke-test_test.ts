import { fenced, testCriterion, withReadme } from "../cases.ts";

const suite = { "tests/test_fit.py": "def test_fit():\n    assert fit(1) == 2\n", "fit.py": "" };

testCriterion("smoke-test", {
  "a documented suite": ["pass", withReadme("Run `pytest`.", suite)],
  "Rust's inline tests": ["pass?", { "src/lib.rs": "#[test]\nfn adds() { assert!(true); }" }],
  "a demo": ["pass?", withReadme(fenced("python demo.py"), { "demo.py": "print(1)" })],
  "a reduced mode": ["pass?", withReadme(fenced("python main.py --quick"))],
  "a short whole run": ["pass?", withReadme("The analysis takes 5 minutes.")],
  "a long whole run": ["fail?", withReadme("The analysis takes 5 hours.")],
  "an evaluation on the test set": [
    "fail",
    withReadme(fenced("python test.py"), { "test.py": "def test(model):\n    assert model\n" }),
  ],
  "a template test": ["fail", withReadme("", { "app/tests.py": "from django.test import TestCase\n" })],
});
