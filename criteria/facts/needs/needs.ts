import type { Need, Needs } from "../../../core/model/needs.ts";
import type { Facts } from "../facts.ts";
import { uniqueBy } from "../words.ts";
import { hardwareNeeded } from "./hardware.ts";
import { paidSoftware } from "./paid-software.ts";
import { restrictedData } from "./restricted-data.ts";
import { runTimes } from "./run-time.ts";
import type { Sign } from "./sign.ts";

/** As many as a table's cell can show. */
const MAX_OF_A_KIND = 4;

/** What a chair must know to assign reviewers. `cite` turns a sign into a need with its evidence. */
export function needsIn(facts: Facts, cite: (sign: Sign) => Need): Needs {
  const cell = (signs: Sign[]): Need[] => uniqueBy(signs, ({ text }) => text).slice(0, MAX_OF_A_KIND).map(cite);
  return {
    hardware: cell(hardwareNeeded(facts)),
    run_time: cell(runTimes(facts)),
    paid_software: cell(paidSoftware(facts)),
    restricted_data: cell(restrictedData(facts)),
  };
}
