import type { CommandName } from "../../src/commands";

export type Move = [type: CommandName, actor: string | null, input: object];
export type WeightedMoves = [weight: number, make: () => Move][];

export interface Luck {
  pick<T>(list: T[]): T;
  chance(share: number): boolean;
}

export function luckOf(random: () => number): Luck {
  return {
    pick: (list) => list[Math.floor(random() * list.length)],
    chance: (share) => random() < share,
  };
}
