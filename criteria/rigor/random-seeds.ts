import type { Criterion } from "../../core/criterion.ts";

export const randomSeeds: Criterion = {
  id: "random-seeds",
  topic: "Experimental Rigor",
  subtopic: "Model & Randomness Control",
  scope: "artifact",
  question: "Is randomness in the workflow seeded with recorded values?",
  additional_information:
    "Each library has its own generator, so each needs its own seed: set.seed in R, np.random.seed and " +
    "torch.manual_seed in Python.",
  input_needed: "Calls that draw random numbers, calls that seed, and the origin of each seed's value.",
  detection_strategy:
    "Pair each generator that the workflow draws from with a seed that is applied in the same run and has a " +
    "recorded value.",
  success_failure_conditions: {
    applies: "Not applicable when no result depends on pseudo-random numbers.",
    pass:
      "Each generator the workflow draws from gets a fixed or listed seed through code, configuration or documented " +
      "commands; or docs explain why seeding is impossible.",
    fail: "Clock-based seeds; a seed option never applied or with no value; one library seeded while another samples " +
      "unseeded; seeding only in tests.",
  },
  sources: ["ssde", "aaai", "sigsoft-es"],
};
