import { fromCoins } from "../../core/numbers";
import type { Env } from "../../model/ports/env";

/** The worth of the smallest coin in the main currency. */
export function coinOf({ system }: Pick<Env, "system">): number {
  const { coins, main } = system.currency();
  return 1 / (coins.find(({ id }) => id === main)?.worth ?? 1);
}

export function money(env: Pick<Env, "system">, coins: number): { money: number } {
  return { money: fromCoins(coins, coinOf(env)) };
}
