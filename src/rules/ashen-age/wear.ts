import { fieldsOf, flag, HINT, integer, row, select, type ValuesOf } from "../table";
import { text, type Text, type Values } from "../text";
import { readComplete, readFields } from "../values";
import type { WearContext, WearEvent, WearRules } from "../wear";
import { levelOf, QUALITIES, qualityName, raised } from "./quality";
import { priceFactor, type Settings } from "./settings";

const KINDS = ["armour", "melee", "ranged", "thrown", "other"] as const;

const EDITED = {
  built: select(QUALITIES, qualityName, "normal"),
  current: select(QUALITIES, qualityName, "normal"),
  destroyed: flag(),
  jammed: flag(),
  score: integer(null, 0, 100, HINT),
  kind: select(KINDS, (kind) => text(`ashen-age.kind.${kind}`), null, HINT),
  pv: integer(null, 0, 1000, HINT),
  locations: row<string[]>("words", [], HINT),
  magazine: select(["yes", "no"], (answer) => text(`ashen-age.magazine.${answer}`), null, HINT),
  failureEffect: row<string>("text", "", HINT),
  scrounged: flag(),
  partsShare: row<number | null>("number", null, { min: 0, hint: true }),
};

/** Rule 25: misfires count only within the combat that they happened in. */
const COUNTED = { misfires: integer(0, 0, 1e9), misfireCombat: row<string>("text", "") };

export type Condition = ValuesOf<typeof EDITED & typeof COUNTED>;

const keyOf = (name: string) => `ashen-age.condition.${name}`;
const STORED = fieldsOf({ ...EDITED, ...COUNTED }, keyOf);

export const NEW_CONDITION = readFields(STORED, {}).values as Condition;

export function readCondition(stored: unknown): Condition | undefined {
  return readComplete(STORED, stored) as Condition | undefined;
}

/** Rule 1: one level down, and below Improvised it is destroyed. */
export function worsened(condition: Condition): Condition {
  const current = QUALITIES[levelOf(condition.current) - 1];
  return current ? { ...condition, current } : { ...condition, destroyed: true };
}

/** Rule 17. Only a GM's overrule gets a destroyed item this far, and it comes back as Improvised. */
export function mended(condition: Condition): Condition {
  if (condition.destroyed) return { ...condition, destroyed: false, current: "improvised" };
  return { ...condition, current: raised(condition.current) };
}

/** Rule 21. */
function scoreOf({ score, current }: Condition, settings: Settings): number {
  return (score ?? settings.reliabilityScore) + settings[`${current}Reliability`];
}

/** Rules 2 and 8, as a multiple of the list price. */
function worthOf({ current, scrounged, partsShare }: Condition, settings: Settings): number {
  const usual = priceFactor(current, settings);
  if (scrounged) return (usual * settings.scroungedWorth) / 100;
  return partsShare === null ? usual : Math.min(usual, partsShare * settings.improvisedWorth);
}

/** The item as the game system sees it, with the GM's corrections. */
function gearOf(condition: Condition, { gear }: WearContext) {
  return {
    kind: condition.kind ?? gear.kind,
    pv: condition.pv ?? gear.pv ?? 0,
    magazine: condition.magazine ? condition.magazine === "yes" : gear.magazine,
  };
}

function covers({ locations }: Condition, location?: string): boolean {
  return !location || !locations.length || locations.some((own) => own.toLowerCase() === location.toLowerCase());
}

/** Rule 22. A weapon may be used in more than one way, so the event says which row applies. */
function isChecked(condition: Condition, event: WearEvent, context: WearContext): boolean {
  const { kind, pv } = gearOf(condition, context);
  switch (event.kind) {
    case "struck":
      return kind === "armour" && pv > 0 && event.damage >= 2 * pv && covers(condition, event.location);
    case "glanced":
      return kind === "melee" || kind === "thrown";
    case "used":
      return kind === "other";
    default:
      return event.kind !== "aimed";
  }
}

function fail(before: Condition, event: WearEvent, context: WearContext): { condition: Condition; notes: Text[] } {
  const { kind, magazine } = gearOf(before, context);
  const notes: Text[] = [];
  let condition = before;
  let losesLevel = true;
  if (event.kind === "fired" || (event.kind === "check" && kind === "ranged")) {
    const combat = context.combat?.id;
    const misfires = combat ? (combat === before.misfireCombat ? before.misfires : 0) + 1 : 0;
    condition = { ...before, jammed: true, ...(combat && { misfires, misfireCombat: combat }) };
    losesLevel = misfires > 1;
    notes.push(text(magazine ? "ashen-age.wear.badRound" : "ashen-age.wear.misfire"));
  } else if (kind === "other" && event.kind !== "thrown") {
    losesLevel = false;
    const effect = before.failureEffect;
    notes.push(effect ? text("ashen-age.wear.effect", { effect }) : text("ashen-age.wear.fails"));
  }
  // Rule 23.
  if (before.current === "improvised") {
    return { condition: { ...before, destroyed: true }, notes: [text("ashen-age.wear.fallsApart")] };
  }
  if (losesLevel) {
    condition = worsened(condition);
    notes.push(text("ashen-age.wear.worse", { quality: qualityName(condition.current) }));
  }
  return { condition, notes };
}

export const wear: WearRules = {
  fields: fieldsOf(EDITED, keyOf),
  read: readCondition,

  summary(condition: Condition, settings: Settings) {
    const { built, current, destroyed, jammed, scrounged, score } = condition;
    const lines = [
      text(built === current ? "ashen-age.wear.asBuilt" : "ashen-age.wear.quality", {
        built: qualityName(built),
        current: qualityName(current),
      }),
      text("ashen-age.wear.score", { score: scoreOf(condition, settings), formula: settings.reliabilityRoll }),
    ];
    if (jammed) lines.push(text("ashen-age.wear.jammed"));
    if (scrounged) lines.push(text("ashen-age.wear.scrounged", { worth: { percent: settings.scroungedWorth } }));
    return {
      built,
      current,
      scars: 0,
      destroyed,
      jammed,
      broken: false,
      needsRepair: !destroyed && levelOf(current) < levelOf(built),
      fragile: levelOf(current) < levelOf("normal"),
      scored: score !== null,
      suffix: destroyed ? text("rules.suffix.destroyed") : current === "normal" ? null : qualityName(current),
      priceFactor: worthOf(condition, settings),
      lines,
    };
  },

  test(condition: Condition, event, context) {
    if (condition.destroyed || !isChecked(condition, event, context)) return undefined;
    const settings = context.settings as Settings;
    const label = text(`ashen-age.trigger.${event.kind}`);
    return { formula: settings.reliabilityRoll, against: scoreOf(condition, settings), label };
  },

  resolve(condition: Condition, event, rolled, context) {
    const passed = !rolled || rolled.total <= scoreOf(condition, context.settings as Settings);
    return passed ? { condition, passed, notes: [] } : { ...fail(condition, event, context), passed };
  },

  clear(condition: Condition, context) {
    if (!condition.jammed) return undefined;
    const label = text(gearOf(condition, context).magazine ? "ashen-age.wear.eject" : "ashen-age.wear.reload");
    return { condition: { ...condition, jammed: false }, label };
  },

  /** Rule 26. */
  parry(condition: Condition, context, location) {
    const { kind, pv } = gearOf(condition, context);
    const armour = kind === "armour";
    const value = armour ? 2 * pv : kind !== "other" && context.melee !== false && context.gear.maxDamage;
    if (!context.settings.parry) return text("ashen-age.parry.off");
    if (condition.destroyed) return text("ashen-age.parry.destroyed");
    if (!context.gear.equipped) return text("ashen-age.parry.unequipped");
    if (armour && !covers(condition, location)) return text("ashen-age.parry.uncovered");
    return value ? { condition: { ...condition, destroyed: true }, pv: value } : text("ashen-age.parry.useless");
  },

  recoil: (settings: Values) => (settings as Settings).recoil,
  defence: ({ locations, parry, poolSize, poolPath, poolRefill }: Settings) => ({
    locations,
    tokens: parry ? poolSize : 0,
    path: poolPath,
    refills: poolRefill,
  }),
};
