import { text, type Text } from "../../core/text";
import type { Gear, WearContext, WearEvent, WearReport, WearTest } from "../contract/wear";
import { covers, gearOf, locationField, missingNumbers, scoreOf, worsened, type Condition } from "./condition";
import { qualityName } from "./quality";
import type { Settings } from "./settings";

/** Rule 22. A weapon may be used in more than one way, so the event says which row applies. */
function isChecked(condition: Condition, event: WearEvent, context: WearContext): boolean {
  const { kind, pv } = gearOf(condition, context);
  switch (event.kind) {
    case "struck":
      return kind === "armour" && !!pv && event.damage >= 2 * pv && covers(condition, event.location);
    case "glanced":
      return kind === "melee" || kind === "thrown";
    case "used":
      return kind === "other";
    default:
      return event.kind !== "aimed";
  }
}

const isShot = (event: WearEvent, kind: Gear["kind"]): boolean =>
  event.kind === "fired" || (event.kind === "check" && kind === "ranged");

export function testFor(condition: Condition, event: WearEvent, context: WearContext): WearTest | undefined {
  if (condition.destroyed || !isChecked(condition, event, context)) return undefined;
  const settings = context.settings as Settings;
  return {
    formula: settings.reliabilityRoll,
    against: scoreOf(condition, settings),
    label: text(`ashen-age.trigger.${event.kind}`),
    ...(event.kind === "fired" && { voidsAttack: text("ashen-age.wear.shotWasted") }),
  };
}

export function fail(
  before: Condition,
  event: WearEvent,
  context: WearContext,
): { condition: Condition; notes: Text[] } {
  const { kind, magazine } = gearOf(before, context);
  const notes: Text[] = [];
  let condition = before;
  let losesLevel = true;
  if (isShot(event, kind)) {
    const combat = context.combat?.id;
    const earlier = combat === before.misfireCombat ? before.misfires : 0;
    const misfires = combat ? earlier + 1 : 0;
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

/** What a table reports of each kind of item. The rules would check a sword that was "fired", too. */
const USUAL_EVENTS: Record<Gear["kind"], WearEvent["kind"][]> = {
  armour: ["struck", "check"],
  melee: ["thrown", "glanced", "check"],
  ranged: ["fired", "check"],
  thrown: ["thrown", "glanced", "check"],
  other: ["fired", "thrown", "used", "check"],
};

export function reportsFor(condition: Condition, context: WearContext): WearReport[] {
  if (condition.destroyed) return [];
  const { kind, pv } = gearOf(condition, context);
  const missing = missingNumbers(condition, context);
  return USUAL_EVENTS[kind].flatMap((event): WearReport[] => {
    if (event !== "struck") return [{ kind: event, fields: [], missing: [] }];
    if (!pv && !missing.length) return [];
    return [{ kind: event, fields: [locationField(context.settings as Settings)], missing }];
  });
}
