import type { CommandName } from "../../src/commands";

export type Move = [type: CommandName, actor: string | null, input: object];
export type WeightedMoves = [weight: number, make: () => Move][];
