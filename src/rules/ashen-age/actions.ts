import { failed, succeeded } from "../../core/refusal";
import { text } from "../../core/text";
import type { Counter, WearAction } from "../contract/wear";
import { covers, gearOf, locationField, missingNumbers, type Condition } from "./condition";
import type { Settings } from "./settings";

/** Rule 22: reloads, or ejects the bad round. */
const clearJam: WearAction = {
  id: "clearJam",
  icon: "rotate",
  cost: 0,
  fields: [],
  consider(condition: Condition, context) {
    const { name, holder } = context;
    if (!condition.jammed || condition.destroyed) return failed("ashen-age.wear.notJammed", { name });
    return succeeded({
      label: text(gearOf(condition, context).magazine ? "ashen-age.wear.eject" : "ashen-age.wear.reload"),
      condition: { ...condition, jammed: false },
      missing: [],
      harms: false,
      card: { title: text("wear.title.cleared", { name: holder }), line: text("wear.cleared", { name }) },
    });
  },
};

/** Rule 26. */
function parry(settings: Settings): WearAction {
  return {
    id: "parry",
    icon: "shield-halved",
    cost: 1,
    fields: [locationField(settings)],
    reaction: {
      label: text("parry.button"),
      offer: (name) => text("parry.offer", { name }),
      instructions: (count) => text("parry.how", { count }),
      pick: text("parry.giveUp"),
      confirm: text("parry.ok"),
      nothingToPick: (name) => text("parry.nothing", { name }),
    },
    consider(condition: Condition, context) {
      const { name, holder, answers, melee, left } = context;
      const gear = gearOf(condition, context);
      const isArmour = gear.kind === "armour";
      const location = answers.location ? String(answers.location) : undefined;
      const isInTheWay = isArmour ? covers(condition, location) : gear.kind !== "other" && melee;
      const pv = isArmour ? 2 * (gear.pv ?? 0) : (gear.maxDamage ?? 0);
      const missing = missingNumbers(condition, context);
      if (condition.destroyed || !gear.equipped || !isInTheWay) return failed("parry.unfit", { name });
      if (!pv && !missing.length) return failed("ashen-age.parry.useless");
      return succeeded({
        label: missing.length ? text("parry.optionUnknown", { name }) : text("parry.option", { name, pv }),
        condition: { ...condition, destroyed: true },
        missing,
        harms: true,
        absorbs: pv,
        card: { title: text("parry.title", { name: holder }), line: text("parry.done", { name, pv, count: left - 1 }) },
        story: text("story.parried"),
      });
    },
  };
}

export function actionsFor(settings: Settings): WearAction[] {
  return settings.parry ? [clearJam, parry(settings)] : [clearJam];
}

/** Rule 27. */
export function defencePool(settings: Settings): Counter | undefined {
  if (!settings.parry) return undefined;
  const size = settings.poolSize;
  return {
    flag: "pool",
    path: settings.poolPath,
    size,
    refills: settings.poolRefill,
    words: {
      status: (count) => text("parry.pool", { count, size }),
      empty: (name) => text("parry.noToken", { name }),
      refilled: text("parry.refilled"),
      set: text("parry.setPool"),
      field: text("parry.tokens"),
      wasSet: (count) => text("parry.poolSet", { count }),
    },
  };
}
