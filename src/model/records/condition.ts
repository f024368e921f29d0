import * as v from "valibot";
import type { Values } from "../../core/json";
import { stringAt } from "../../core/paths";
import { recordKind } from "../../core/records";

/** Beside `ruleset`, its fields are those of the wear rules that it names, which check them. */
const ConditionFlag = v.custom<Values & { ruleset: string }>((flag) => stringAt(flag, "ruleset") !== undefined);

export const conditionRecord = recordKind(ConditionFlag);
