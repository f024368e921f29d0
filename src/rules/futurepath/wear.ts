import { range } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import { readComplete, readFields } from "../contract/values";
import type { WearContext, WearEvent, WearRules } from "../contract/wear";
import { fieldsOf, HINT, integer, row, type ValuesOf } from "../kit/table";
import { MAX_MASTERWORK, MAX_UP_TECH } from "./tables";

export const MAX_SCARS = 1000;

const EDITED = {
  scars: integer(0, 0, MAX_SCARS),
  hardness: integer(5, 0, 1000, HINT),
  resiliency: integer(2, 0, 400, HINT),
  masterwork: integer(0, 0, MAX_MASTERWORK),
  upTech: integer(0, 0, MAX_UP_TECH),
  procure: integer(0, 0, 1000),
};

/** The combat round of the latest scar, as there is at most one a round. */
const COUNTED = { scarredIn: row<string>("text", "") };

export type Condition = ValuesOf<typeof EDITED & typeof COUNTED>;

const keyOf = (name: string) => `futurepath.condition.${name}`;
const STORED = fieldsOf({ ...EDITED, ...COUNTED }, keyOf);

export const NEW_CONDITION = readFields(STORED, {}).values as Condition;

export function readCondition(stored: unknown): Condition | undefined {
  return readComplete(STORED, stored) as Condition | undefined;
}

const scarsToDestroy = ({ resiliency }: Condition) => 2 * (resiliency + 1);

export function isDestroyed(condition: Condition): boolean {
  return condition.scars >= scarsToDestroy(condition);
}

function roundOf({ combat }: WearContext): string {
  return combat ? `${combat.id}:${combat.round}` : "";
}

/** Rule 21: why a blow leaves no scar, if it leaves none. */
function spared({ hardness, scarredIn }: Condition, event: WearEvent, context: WearContext): Text | undefined {
  if (event.kind !== "aimed" || event.damage < hardness) return text("futurepath.wear.holds", { hardness });
  return scarredIn && scarredIn === roundOf(context) ? text("futurepath.wear.oneARound") : undefined;
}

function suffixOf({ masterwork, upTech }: Condition, destroyed: boolean, broken: boolean): Text | null {
  if (destroyed) return text("rules.suffix.destroyed");
  const list: Text[] = [];
  if (masterwork) list.push(text("futurepath.suffix.masterwork", { masterwork }));
  if (upTech) list.push(text("futurepath.suffix.upTech", { upTech }));
  if (broken) list.push(text("futurepath.suffix.broken"));
  return list.length ? text("futurepath.suffix.all", { marks: { list } }) : null;
}

const MASTERWORK_GRADES = range(MAX_MASTERWORK).map((index) => ({
  id: `masterwork${index + 1}`,
  label: text("futurepath.suffix.masterwork", { masterwork: index + 1 }),
}));

const GRADES = [...MASTERWORK_GRADES, { id: "scar", label: text("futurepath.wear.eachScar") }];

function gradesOf({ masterwork, scars }: Condition): string[] {
  const level = MASTERWORK_GRADES[masterwork - 1];
  return [...(level ? [level.id] : []), ...range(scars).map(() => "scar")];
}

export const futurePathWear: WearRules = {
  id: "futurepath",
  grades: GRADES,
  fields: fieldsOf(EDITED, keyOf),
  read: readCondition,

  summary(condition: Condition) {
    const { scars, hardness, resiliency, masterwork, upTech, procure } = condition;
    const destroyed = isDestroyed(condition);
    const broken = !destroyed && scars > resiliency;
    const lines = [
      ...(destroyed ? [text("futurepath.wear.destroyed")] : []),
      text("futurepath.wear.scars", { scars, broken: resiliency + 1, destroyed: scarsToDestroy(condition) }),
      text("futurepath.wear.hardness", { hardness }),
    ];
    if (masterwork || upTech) lines.push(text("futurepath.wear.levels", { masterwork, upTech }));
    if (procure) lines.push(text("futurepath.wear.procure", { procure }));
    const needsRepair = scars > 0 && !destroyed;
    const [fault] = [destroyed ? "destroyed" : [], broken ? "broken" : []].flat();
    const badges = [fault ?? [], needsRepair ? "needsRepair" : []].flat();
    const isSound = !scars && !masterwork && !upTech;
    return {
      unusable: fault ? text(`wear.unusable.${fault}`) : null,
      disabled: destroyed || broken,
      destroyed,
      needsRepair,
      badges: badges.map((state) => text(`condition.states.${state}`)),
      modifiers: { price: 1 + masterwork + upTech, grades: destroyed ? [] : gradesOf(condition) },
      tested: "withAllGear",
      lot: isSound ? null : [scars, masterwork, upTech, fault ?? []].flat().join("-"),
      suffix: suffixOf(condition, destroyed, broken),
      lines,
    };
  },

  test: (condition: Condition, event) =>
    event.kind === "aimed" && !isDestroyed(condition)
      ? { formula: null, label: text("futurepath.wear.aimed") }
      : undefined,

  reports: (condition: Condition) => (isDestroyed(condition) ? [] : [{ kind: "aimed", fields: [], missing: [] }]),

  resolve(before: Condition, event, _rolled, context) {
    const reason = spared(before, event, context);
    if (reason) return { condition: before, passed: true, notes: [reason] };
    const condition = { ...before, scars: before.scars + 1, scarredIn: roundOf(context) };
    const notes = [text("futurepath.wear.scarred", { count: condition.scars })];
    if (isDestroyed(condition)) notes.push(text("futurepath.wear.destroyed"));
    else if (condition.scars > condition.resiliency) notes.push(text("futurepath.wear.broken"));
    return { condition, passed: false, notes };
  },
};
