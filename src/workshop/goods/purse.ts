import { withValues } from "../../ledger/paths";
import type { ItemSource } from "../../ledger/plan";
import { refuse, text, type Text } from "../../rules/text";
import type { Currency, Pile } from "../adapter";
import { actorOf, type Env } from "../env";
import type { Context } from "../orders/context";
import { money } from "./coin";

type Coin = Currency["coins"][number];

function counts(piles: Pile[]): Map<string, number> {
  const held = new Map<string, number>();
  for (const { coin, count } of piles) held.set(coin, (held.get(coin) ?? 0) + count);
  return held;
}

/** In smallest coins. */
export function wealthOf(env: Env, actor: string): number {
  const held = counts(env.system.purse(actorOf(env, actor)));
  return env.system.currency().coins.reduce((total, { id, worth }) => total + worth * (held.get(id) ?? 0), 0);
}

/** Everyday coins before rare ones, and each lot dearest first. */
function inOrder(coins: Coin[]): Coin[] {
  return [...coins.filter((coin) => !coin.rare), ...coins.filter((coin) => coin.rare)];
}

function asChange(coins: Coin[], amount: number, moves: Map<string, number>): Map<string, number> {
  for (const { id, worth } of inOrder(coins)) {
    moves.set(id, (moves.get(id) ?? 0) + Math.floor(amount / worth));
    amount %= worth;
  }
  return moves;
}

/** How the count of each coin moves in paying: at most one coin is broken. The purse must hold enough. */
export function payment(coins: Coin[], held: Map<string, number>, amount: number): Map<string, number> {
  const moves = new Map<string, number>();
  let owed = amount;
  for (const { id, worth } of inOrder(coins)) {
    const taken = Math.min(held.get(id) ?? 0, Math.floor(owed / worth));
    moves.set(id, -taken);
    owed -= taken * worth;
  }
  const broken = owed > 0 && coins.findLast(({ id }) => (held.get(id) ?? 0) + (moves.get(id) ?? 0) > 0);
  if (!broken) return moves;
  moves.set(broken.id, (moves.get(broken.id) ?? 0) - 1);
  let over = broken.worth - owed;
  // The broken coin may cover what small coins were about to, and those then stay where they are.
  for (const { id, worth } of coins.filter((coin) => coin.worth < broken.worth)) {
    const spared = Math.min(-(moves.get(id) ?? 0), Math.floor(over / worth));
    moves.set(id, (moves.get(id) ?? 0) + spared);
    over -= spared * worth;
  }
  return asChange(coins, over, moves);
}

function move(context: Context, actor: string, moves: Map<string, number>): void {
  const { world, system } = context;
  for (const [coin, count] of moves) {
    const piles = (): Pile[] => system.purse(actorOf(context, actor)).filter((pile) => pile.coin === coin);
    if (count > 0 && !piles().length) {
      const item = system.coinItem?.(coin) ?? refuse("workshop.noPurse", { name: actorOf(context, actor).name });
      world.create(actor, withValues(item as ItemSource, { _id: context.dice.newId(), [system.quantityPath()]: 0 }));
    }
    let left = count;
    for (const pile of piles()) {
      const by = left > 0 ? left : -Math.min(pile.count, -left);
      if (by && pile.written) world.set(actorOf(context, actor), { [pile.path]: pile.written.to(pile.count + by) });
      else if (by) world.add(actor, pile.uuid, pile.path, by * (pile.scale ?? 1));
      left -= by;
    }
  }
}

export function cannotPay(env: Env, actor: string, coins: number): Text[] {
  const wealth = wealthOf(env, actor);
  if (wealth >= coins) return [];
  const name = actorOf(env, actor).name;
  return [text("workshop.tooPoor", { name, cost: money(env, coins), wealth: money(env, wealth) })];
}

export function pay(context: Context, actor: string, coins: number): void {
  const [short] = cannotPay(context, actor, coins);
  if (short) refuse(short.key, short.values);
  const held = counts(context.system.purse(actorOf(context, actor)));
  move(context, actor, payment(context.system.currency().coins, held, coins));
}

export function receive(context: Context, actor: string, coins: number): void {
  move(context, actor, asChange(context.system.currency().coins, coins, new Map()));
}
