import type { ItemSource } from "../../core/item-source";
import { numberAt, withValues } from "../../core/paths";
import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Currency, Pile } from "../../model/ports/adapter";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import { forObservers } from "../users/known-actors";
import { money } from "./coin";

type Coin = Currency["coins"][number];

function counts(piles: Pile[]): Map<string, number> {
  const held = new Map<string, number>();
  for (const { coin, count } of piles) held.set(coin, (held.get(coin) ?? 0) + count);
  return held;
}

/** In smallest coins. */
export function wealthIn({ system }: Env, actor: ActorData): number {
  const held = counts(system.purse(actor));
  return system.currency().coins.reduce((total, { id, worth }) => total + worth * (held.get(id) ?? 0), 0);
}

export function wealthOf(env: Env, actor: string): number {
  return wealthIn(env, actorOf(env, actor));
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

function changePile(context: Context, actor: string, pile: Pile, by: number): void {
  const holder = actorOf(context, actor);
  if (pile.written) return context.world.set(holder, { [pile.path]: pile.written.to(pile.count + by) });
  // Decimals such as 1/240 are rounded, and the last coin must not overdraw the field by that hair.
  const held = pile.uuid === actor ? numberAt(holder.source, pile.path) : undefined;
  const amount = by * (pile.scale ?? 1);
  context.world.add(actor, pile.uuid, pile.path, by < 0 && held ? Math.max(amount, -held) : amount);
}

function takeCoins(context: Context, actor: string, coin: string, count: number): void {
  let left = count;
  for (const pile of context.system.purse(actorOf(context, actor))) {
    const taken = pile.coin === coin ? Math.min(pile.count, left) : 0;
    if (taken) changePile(context, actor, pile, -taken);
    left -= taken;
  }
}

function addCoins(context: Context, actor: string, coin: Coin, count: number): void {
  const { world, system } = context;
  const holder = actorOf(context, actor);
  const pile = system.purse(holder).find((found) => found.sum || (found.coin === coin.id && !found.spendOnly));
  if (pile) return changePile(context, actor, pile, pile.sum ? count * coin.worth : count);
  const item = system.coinItem?.(coin.id) ?? refuse("workshop.noPurse", { name: holder.name });
  const path = system.coinCountPath?.(coin.id) ?? system.quantityPath();
  world.create(actor, withValues(item as ItemSource, { _id: context.dice.newId(), [path]: count }));
}

function move(context: Context, actor: string, moves: Map<string, number>): void {
  for (const coin of context.system.currency().coins) {
    const count = moves.get(coin.id) ?? 0;
    if (count < 0) takeCoins(context, actor, coin.id, -count);
    if (count > 0) addCoins(context, actor, coin, count);
  }
}

export function cannotPay(env: Env, actor: string, coins: number): Text[] {
  const wealth = wealthOf(env, actor);
  if (wealth >= coins) return [];
  const name = actorOf(env, actor).name;
  const held = forObservers(env, actor, money(env, wealth), text("secret.amount"));
  return [text("workshop.tooPoor", { name, cost: money(env, coins), wealth: held })];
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
