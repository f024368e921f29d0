import * as v from "valibot";
import { refuse, Refused } from "../core/refusal";
import { AnyValues, Short } from "../core/schemas";
import { text } from "../core/text";
import { followClockFrom } from "../domain/passing-days/passing";
import { clockMark } from "../domain/places/days";
import { fieldsFor, problemsWith, sectionToStore, storeSection } from "../domain/settings/configure";
import { optionsOf } from "../domain/settings/options";
import { canRoll, formulasToTry } from "../domain/settings/problems";
import type { FieldProblem } from "../rules/contract/field";
import { command } from "./command";

export const configure = command("world", v.record(Short, AnyValues), async (context, _world, sections) => {
  const problems: FieldProblem[] = [];
  const followedClock = optionsOf(context).followClock;
  for (const [section, changes] of Object.entries(sections)) {
    const fields = fieldsFor(context, section);
    if (Object.keys(changes).some((name) => !fields.some((field) => field.name === name))) refuse("workshop.malformed");
    const values = await sectionToStore(context, section, changes);
    problems.push(...problemsWith(context, section, values));
    for (const { formula, problem } of formulasToTry(fields, changes)) {
      if (!(await canRoll(context.dice, formula))) problems.push(problem);
    }
    storeSection(context, section, values);
  }
  if (problems.length) throw new Refused(problems);
  // Days that were counted before never count again.
  if (!followedClock && optionsOf(context).followClock)
    followClockFrom(context, Math.max(clockMark(context), context.world.clock().now));
  return { summary: text("workshop.configured"), undoable: false };
});
