import { describe, it } from "vitest";
import { cutEachWrite, SCENARIOS, vetoEachWrite } from "./faults";

describe.each(Object.keys(SCENARIOS))("%s comes out whole or not at all", (name) => {
  it.each([13, 14] as const)("wherever its executor is cut off (v%i)", (generation) => cutEachWrite(name, generation));
  it("whichever write another module vetoes", () => vetoEachWrite(name));
});
