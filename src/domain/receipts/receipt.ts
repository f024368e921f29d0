import { cachedPer } from "../../core/cache";
import { flagEntries, flagOf } from "../../core/flags";
import type { Context, Draft } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { ActorData, ItemData } from "../../model/ports/world";
import { remainsOf } from "../../model/records/remains";
import type { Receipt, ReceiptEntry } from "../../model/work/receipt";
import { money } from "../inventory/coin";
import { wealthIn } from "../inventory/purse";
import { keyOf, stackOf } from "../inventory/stacks";
import { nameKeyOf } from "../items/identity";

// What a step took and gave is never written by hand. It is the difference between two views of the same actors.

/** Amounts by what they are of. Below 0 for what there is less of. */
type Balance = Map<string, ReceiptEntry>;

function keyFor({ item, material }: ReceiptEntry): string {
  if (item) return `item ${nameKeyOf(item)}`;
  return material ? `material ${keyOf(material)}` : "coins";
}

function add(balance: Balance, amounts: ReceiptEntry[], sign: 1 | -1): Balance {
  for (const one of amounts) {
    const key = keyFor(one);
    const amount = Number(((balance.get(key)?.amount ?? 0) + sign * one.amount).toFixed(8));
    balance.set(key, { ...one, amount });
  }
  return balance;
}

function gains(balance: Balance, sign: 1 | -1 = 1): ReceiptEntry[] {
  return [...balance.values()].flatMap((one) => (sign * one.amount > 0 ? { ...one, amount: sign * one.amount } : []));
}

/** Coins that are items count with the purse, and what is no thing, such as a spell, does not count. */
function amountIn(env: Env, item: ItemData, count?: number): ReceiptEntry[] {
  const facts = env.system.facts(item);
  if (!facts || facts.money) return [];
  const [amount, stack] = [count ?? facts.quantity, stackOf(env, item)];
  return [stack ? { amount: money(env, stack.each * amount).money, material: stack.material } : { amount, item }];
}

function carriedBy(env: Env, actor: ActorData, other: ActorData): ReceiptEntry[] {
  const unchanged = new Set(other.items);
  const items = actor.items.flatMap((item) => (unchanged.has(item) ? [] : amountIn(env, item)));
  return [{ amount: money(env, wealthIn(env, actor)).money }, ...items];
}

function heldByProjects(env: Env, actor: ActorData, other: ActorData): ReceiptEntry[] {
  const isChanged = ([id]: [string, unknown]): boolean =>
    ["projects", "goods"].some(
      (part) => flagOf(actor.source, `${part}.${id}`) !== flagOf(other.source, `${part}.${id}`),
    );
  return flagEntries(actor.source, "projects")
    .filter(isChanged)
    .flatMap(([id]) => {
      const { lots, taken } = remainsOf(actor, id);
      return [
        ...lots.map(({ worth, material }) => ({ amount: worth, material: material ?? undefined })),
        ...taken.flatMap(({ item, count }) => amountIn(env, { ...env.world.prepare(item), actor: actor.uuid }, count)),
      ];
    });
}

function receiptBetween(env: Env, views: [before: ActorData, after: ActorData][]): Receipt {
  const held: Balance = new Map();
  const holders = views.map(([before, after]) => {
    add(add(held, heldByProjects(env, after, before), 1), heldByProjects(env, before, after), -1);
    const change = add(add(new Map(), carriedBy(env, before, after), -1), carriedBy(env, after, before), 1);
    return { actor: after.uuid, gave: gains(change, -1), got: gains(change) };
  });
  const released = add(new Map(), gains(held, -1), 1);
  return {
    holders: holders.filter(({ gave, got }) => gave.length + got.length > 0),
    setAside: gains(held),
    consumed: gains(
      add(
        released,
        holders.flatMap(({ got }) => got),
        -1,
      ),
    ),
  };
}

function viewsSince({ world }: Context, earlier: Map<string, ActorData>): [ActorData, ActorData][] {
  return world.touchedActors().flatMap((uuid): [ActorData, ActorData][] => {
    const [before, after] = [earlier.get(uuid) ?? world.original.actor(uuid), world.actor(uuid)];
    return before && after && before !== after ? [[before, after]] : [];
  });
}

/** For all that the command has done so far. */
export function wholeReceipt(context: Context): Receipt {
  return receiptBetween(context, viewsSince(context, new Map()));
}

const lastViews = cachedPer((_draft: Draft) => new Map<string, ActorData>());

/** For what the command has done since its last receipt. One that works on several projects gives each its own. */
export function takeReceipt(context: Context): Receipt {
  const earlier = lastViews(context.world);
  const views = viewsSince(context, earlier);
  for (const [, after] of views) earlier.set(after.uuid, after);
  return receiptBetween(context, views);
}
