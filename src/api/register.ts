import * as v from "valibot";
import { resetSystem } from "../foundry/system";
import { registerRuleset, registerWear } from "../rules/registry";
import { registerSystem } from "../systems";
import type { Api } from "./types";

/** What the module would fail on later, and for everyone, if it were missing. */
function shapeOf(functions: string, lists: string[]): v.GenericSchema {
  return v.object({
    id: v.pipe(v.string(), v.nonEmpty()),
    ...v.entriesFromList(functions.split(" "), v.function()),
    ...v.entriesFromList(lists, v.array(v.unknown())),
  });
}

const RULESET = shapeOf("fields roles jobFor quote dayMinutes start readState asks step progress", [
  "tasks",
  "settings",
  "profile",
  "starters",
]);
const WEAR = shapeOf("read summary test resolve reports", ["fields"]);
const ADAPTER = shapeOf("currency quantityPath indexFields facts stacks purse talentFor talent fresh newItem gear", []);

/** One module's faulty registration must not stop that module, or this one. */
function logged<Given>(call: string, shape: v.GenericSchema, register: (given: Given) => void): (given: Given) => void {
  return (given) => {
    try {
      const { issues } = v.safeParse(shape, given);
      if (issues) throw new Error(v.summarize(issues));
      register(given);
      resetSystem();
    } catch (cause) {
      console.error(new Error(`Make & Mend left out what was given to ${call}. ${String(cause)}`, { cause }));
    }
  };
}

export const registrations: Pick<Api, "registerRuleset" | "registerWear" | "registerSystem"> = {
  registerRuleset: logged("registerRuleset", RULESET, registerRuleset),
  registerWear: logged("registerWear", WEAR, registerWear),
  registerSystem: logged("registerSystem", ADAPTER, registerSystem),
};
