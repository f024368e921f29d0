import { isDataPath, isWritablePath } from "../../core/data-path";
import type { Values } from "../../core/json";
import { text } from "../../core/text";
import type { Dice } from "../../model/ports/order";
import type { Field, FieldProblem, SettingField } from "../../rules/contract/field";
import { readFields } from "../../rules/contract/values";

/** What is wrong with one setting, alone or beside the others of its section. */
export function valueProblems(field: SettingField, fields: Field[], values: Values): FieldProblem[] {
  const floor = fields.filter(({ name }) => name === field.notBelow);
  const read = readFields([field], values);
  const problems = [...read.problems];
  for (const other of problems.length ? [] : floor) {
    const min = Number(readFields([other], values).values[other.name]);
    const tooLow = Number(read.values[field.name]) < min;
    if (tooLow) problems.push(text("settings.below", { field: field.label, other: other.label, min }));
  }
  return problems.map((problem) => ({ ...problem, field: field.name }));
}

export function pathProblems({ name, label, writtenPath }: Field, values: Values): FieldProblem[] {
  const path = values[name];
  if (typeof path !== "string" || !path) return [];
  if (!isDataPath(path)) return [{ ...text("workshop.badPath", { field: label }), field: name }];
  if (!writtenPath || isWritablePath(path)) return [];
  return [{ ...text("settings.path.unwritable", { field: label, path }), field: name }];
}

/** The GM's own formulas among these values, each with what to say if it cannot be rolled. */
export function formulasToTry(fields: Field[], values: Values): { formula: string; problem: FieldProblem }[] {
  return fields.flatMap((field) => {
    const formula = field.type === "formula" && readFields([field], values).values[field.name];
    if (typeof formula !== "string" || formula === field.initial) return [];
    return { formula, problem: { ...text("settings.unrollable", { field: field.label, formula }), field: field.name } };
  });
}

/** Only a roll tells: Foundry validates some formulas that then throw. */
export function canRoll(dice: Pick<Dice, "roll">, formula: string): Promise<boolean> {
  // A ruleset puts a number in place of a name such as @modifier.
  return dice.roll(formula.replace(/@[\w.]+/g, "1")).then(
    () => true,
    () => false,
  );
}
