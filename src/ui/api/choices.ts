import type { Values } from "../../rules/text";
import type { Spec } from "../../workshop/job/spec";
import type { Choices, Document } from "./types";
import { uuidOf } from "./views";

/** What a job holds beside its fields, so that one from `jobFor` can be given back as choices. */
const WORKED_OUT = ["coin", "team", "condition"];

export function specOf(item: Document | null, task: Spec["task"], choices: Choices = {}): Spec {
  const {
    ruleset = "",
    buyMissing = false,
    with: others = [],
    fromStash = true,
    toStash = false,
    name = "",
    use = [],
    overrule = false,
    task: asked,
    ...fields
  } = choices;
  const given = Object.entries(fields).filter(([field, value]) => value !== undefined && !WORKED_OUT.includes(field));
  return {
    item: item === null ? null : uuidOf(item),
    task: task === "repair" && asked === "improve" ? asked : task,
    given: Object.fromEntries(given) as Values,
    use: (use as Document[]).map(uuidOf),
    crew: others.map((other) =>
      typeof other === "object" && "role" in other
        ? { uuid: uuidOf(other.actor), role: other.role }
        : { uuid: uuidOf(other), role: "" },
    ),
    ...{ ruleset, buyMissing, fromStash, toStash, name, overrule, img: "", target: "" },
  };
}
