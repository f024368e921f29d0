// An activity in a few words.

import { text, type Text, type Value } from "../../core/text";
import type { Activity } from "../../domain/activities/activities";
import { entryNamed } from "../../domain/items/known-items";
import type { QuotedJob } from "../../domain/jobs/quote";
import { entryOfFind } from "../../domain/places/finds";
import { readBy, type Viewer } from "../../domain/users/secret";
import type { Env } from "../../model/ports/env";
import type { ActivityResult, ActivityTerms } from "../../rules/contract/activity";
import { isFixedCount } from "../../rules/kit/count";
import { present } from "../kit/buttons";

function describeResult(env: Env, user: Viewer, result: ActivityResult): Value | undefined {
  switch (result.kind) {
    case "coins": {
      const { coins, main } = env.system.currency();
      const coin = coins.find(({ id }) => id === main)?.label ?? "";
      const amount = isFixedCount(result.amount)
        ? { money: Number(result.amount) }
        : text("coins", { amount: result.amount, coin });
      return result.perDay ? text("activity.perDay", { amount }) : amount;
    }
    case "item": {
      const entry = entryOfFind(env, result);
      const name = entry ? readBy(text("plain", { text: entryNamed(env, entry) }), user) : result.name;
      return result.count > 1 ? text("card.several", { count: result.count, name }) : name;
    }
    case "proficiency":
      return result.name;
    case "note":
      return undefined;
    default:
      return text("activity.result.random");
  }
}

/** What success gives. Notes are not told beforehand. */
export function givesLine(env: Env, user: Viewer, { success }: ActivityTerms): Text | undefined {
  const list = present(...success.map((result) => describeResult(env, user, result)));
  return list.length ? text("activity.gives", { list: { list } }) : undefined;
}

export function costWords({ cost, costPerDay }: ActivityTerms): Value {
  const list = present<Value>(
    cost && { money: cost },
    costPerDay && text("activity.perDay", { amount: { money: costPerDay } }),
  );
  return list.length ? { list } : text("activity.free");
}

export function daysWords({ days }: ActivityTerms, { isQuestion }: Activity): Text {
  if (days !== null) return text("figures.units.days", { count: days });
  return text(isQuestion ? "activity.gmSetsDays" : "activity.anyDays");
}

/** The check that the days lead up to, and its chance. Undefined where there is none. */
export function checkWords({ ruleset, job, jobContext: { settings } }: QuotedJob): Text | undefined {
  let state = ruleset.start(job, settings);
  const [days] = ruleset.asks(state, job, settings);
  if (days?.kind === "labour")
    ({ state } = ruleset.step(state, { kind: "labour", ask: days, minutes: days.minutes }, job, settings));
  const [ask] = ruleset.asks(state, job, settings);
  if (ask?.kind !== "roll" || ask.follows) return undefined;
  const passes = ask.outcomes.filter(({ tone }) => tone === "good" || tone === "great").map(({ id }) => id);
  const odds = ruleset.odds(state, ask, job, settings)?.filter(([{ id }]) => passes.includes(id));
  const check = text(ask.under ? "activity.checkUnder" : "activity.check", { check: ask.label, against: ask.against });
  if (!odds) return check;
  return text("activity.chance", {
    check,
    chance: { percent: 100 * odds.reduce((sum, [, chance]) => sum + chance, 0) },
  });
}
