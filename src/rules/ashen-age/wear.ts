import { text, type Text } from "../../core/text";
import type { Bonuses, ConditionSummary, Grade, WearRules } from "../contract/wear";
import { actionsFor, defencePool } from "./actions";
import { EDITED_FIELDS, missingNumbers, readCondition, scoreOf, type Condition } from "./condition";
import { levelOf, qualityName, type Quality } from "./quality";
import { fail, reportsFor, testFor } from "./reliability";
import { priceFactor, type Settings } from "./settings";

const grade = (id: Quality, bonuses: Partial<Bonuses>): Grade => ({ id, label: qualityName(id), ...bonuses });

/** House values. */
const GRADES = [
  grade("improvised", { attack: -2, armour: -2 }),
  grade("poor", { attack: -1, armour: -1 }),
  grade("fine", { damage: 1 }),
  grade("excellent", { attack: 1 }),
  grade("masterwork", { attack: 1, damage: 1, armour: 1 }),
];

/** Rules 2 and 8, as a multiple of the list price. */
function worthOf({ current, scrounged, partsShare }: Condition, settings: Settings): number {
  const usual = priceFactor(current, settings);
  if (scrounged) return (usual * settings.scroungedWorth) / 100;
  return partsShare === null ? usual : Math.min(usual, partsShare * settings.improvisedWorth);
}

function linesOf(condition: Condition, settings: Settings): Text[] {
  const { built, current, destroyed, jammed, scrounged } = condition;
  if (destroyed) return [text("ashen-age.wear.destroyed", { built: qualityName(built) })];
  const lines = [
    text(built === current ? "ashen-age.wear.asBuilt" : "ashen-age.wear.quality", {
      built: qualityName(built),
      current: qualityName(current),
    }),
    text("ashen-age.wear.score", { score: scoreOf(condition, settings), formula: settings.reliabilityRoll }),
  ];
  if (jammed) lines.push(text("ashen-age.wear.jammed"));
  if (scrounged) lines.push(text("ashen-age.wear.scrounged", { worth: { percent: settings.scroungedWorth } }));
  return lines;
}

function suffixOf({ destroyed, current }: Condition): Text | null {
  if (destroyed) return text("rules.suffix.destroyed");
  return current === "normal" ? null : qualityName(current);
}

function testedWhen({ score, current }: Condition): ConditionSummary["tested"] {
  if (score !== null) return "always";
  return levelOf(current) < levelOf("normal") ? "unlessExpendable" : "withAllGear";
}

function summary(condition: Condition, settings: Settings): ConditionSummary {
  const { built, current, destroyed, score } = condition;
  const needsRepair = !destroyed && levelOf(current) < levelOf(built);
  const fault = (["destroyed", "jammed"] as const).find((state) => condition[state]);
  const badges = [fault ?? [], needsRepair ? "needsRepair" : []].flat();
  const price = worthOf(condition, settings);
  const suffix = suffixOf(condition);
  const isSound = !suffix && !badges.length && score === null && price === 1;
  return {
    unusable: fault ? text(`wear.unusable.${fault}`) : null,
    disabled: destroyed,
    destroyed,
    needsRepair,
    badges: badges.map((state) => text(`condition.states.${state}`)),
    modifiers: { price, grades: destroyed ? [] : [current] },
    tested: testedWhen(condition),
    lot: isSound ? null : [built, current, Math.round(100 * price), fault ?? [], score ?? []].flat().join("-"),
    suffix,
    lines: linesOf(condition, settings),
  };
}

export const ashenAgeWear: WearRules = {
  id: "ashen-age",
  grades: GRADES,
  fields: EDITED_FIELDS,
  read: readCondition,
  summary,
  test: testFor,
  resolve(condition: Condition, event, rolled, context) {
    const passed = !rolled || rolled.total <= scoreOf(condition, context.settings as Settings);
    return passed ? { condition, passed, notes: [] } : { ...fail(condition, event, context), passed };
  },
  reports: reportsFor,
  missing: missingNumbers,
  describeGear({ kind, pv }) {
    const values = { kind: text(`condition.kinds.${kind}`), pv: pv ?? 0 };
    return text(pv === null ? "condition.system" : "condition.systemPv", values);
  },
  actions: actionsFor,
  counter: defencePool,
  recoil: (settings: Settings) => settings.recoil,
};
