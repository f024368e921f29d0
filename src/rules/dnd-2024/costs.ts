import { fromCoins, roundDown, roundUp } from "../../core/numbers";
import { text, type Value } from "../../core/text";
import type { Facts } from "./facts";
import { rarityName, type Fields, type JobDraft } from "./job";
import { BOOK, DAY_MINUTES, HEALING, RARITIES, RATE, type Rate } from "./tables";

export const inDays = (days: number): Value => ({ minutes: roundUp(days * DAY_MINUTES), day: DAY_MINUTES });

/** Says what one takes, and gives what `count` take. */
function times(draft: JobDraft, rule: number, what: Value, { days, gold }: Rate, count: number): Rate {
  draft.say("materials", rule, "dnd-2024.line.listed", { what, figure: draft.cost(gold) });
  draft.say("duration", rule, "dnd-2024.line.listed", { what, figure: inDays(days) });
  if (count > 1) {
    draft.say("materials", rule, "dnd-2024.line.several", { count, figure: draft.cost(gold * count) });
    draft.say("duration", rule, "dnd-2024.line.several", { count, figure: inDays(days * count) });
  }
  return { days: days * count, gold: gold * count };
}

/** Rules 3 and 4. */
function mundane(draft: JobDraft, rate: Rate): Rate {
  const { price, quantity, coin } = draft.job;
  if (!price) draft.refuse("rules.needsPrice");
  const total = (price ?? 0) * quantity;
  const gold = fromCoins(Math.max(1, roundDown((total * rate.gold) / coin)), coin);
  const days = Math.max(1, roundUp(total * rate.days));
  const values = { price: { money: total } };
  draft.say("materials", 3, "dnd-2024.line.share", {
    ...values,
    share: { percent: 100 * rate.gold },
    cost: draft.cost(gold),
  });
  draft.say("duration", 4, "dnd-2024.line.days", {
    ...values,
    worth: draft.cost(rate.days && 1 / rate.days),
    time: inDays(days),
  });
  return { days, gold };
}

/** Rules 11 and 12. */
function byRarity(draft: JobDraft, rarity: Fields["rarity"], tables: Facts["tables"]): Rate {
  const { consumable, per, quantity } = draft.job;
  if (!rarity) {
    draft.refuse("dnd-2024.needs.rarity");
    return RATE;
  }
  const listed = tables.magic[RARITIES.indexOf(rarity)];
  if (!listed) draft.unmet("dnd-2024.unmet.artifact");
  const rate = listed ?? tables.magic.at(-1) ?? RATE;
  const values = { rarity: rarityName(rarity) };
  if (!consumable) return times(draft, 11, text("dnd-2024.what.magic", values), rate, quantity);
  if (per > 1) draft.say("other", 12, "dnd-2024.line.per", { per });
  const halved = { days: rate.days * tables.consumable.days, gold: rate.gold * tables.consumable.gold };
  return times(draft, 12, text("dnd-2024.what.consumable", values), halved, Math.ceil(quantity / per));
}

/** Rule 13. */
function priceOfBase(draft: JobDraft, facts: Facts | undefined): number {
  const { base, quantity } = draft.job;
  const name = facts?.base?.name ?? text("dnd-2024.what.base");
  const price = (base ?? 0) * quantity;
  if (price) draft.say("materials", 13, "dnd-2024.line.bought", { name, count: quantity, cost: draft.cost(price) });
  else if (facts?.base?.supplied) draft.say("materials", 13, "dnd-2024.line.supplied", { name });
  return price;
}

/** The days that one worker would take, and the materials, for the whole job. */
export function costsOf(draft: JobDraft, rarity: Fields["rarity"], facts: Facts | undefined): Rate {
  const { kind, quantity, spellLevel } = draft.job;
  const { tables = BOOK, exception } = facts ?? {};
  if (kind === "healing") return times(draft, 5, text("dnd-2024.kind.healing"), exception ?? HEALING, quantity);
  if (kind === "scroll") {
    const what = text("dnd-2024.what.scroll", { level: spellLevel });
    return times(draft, 7, what, tables.scrolls[spellLevel] ?? BOOK.scrolls[spellLevel] ?? RATE, quantity);
  }
  const own = exception && times(draft, 5, text("dnd-2024.what.exception"), exception, quantity);
  if (kind === "mundane") return own ?? mundane(draft, tables.mundane);
  const { days, gold } = own ?? byRarity(draft, rarity, tables);
  return { days, gold: gold + priceOfBase(draft, facts) };
}
