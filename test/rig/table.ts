import { afterEach, beforeEach, expect } from "vitest";
import { Rig, type Player, type RigOptions } from ".";

export interface Table {
  rig: Rig;
  gm: Player;
  player1: Player;
  player2: Player;
}

/** The demo world with a GM and both players, anew for each test, which must log no error. */
export function freshTable(options?: RigOptions): Table {
  const table = {} as Table;
  beforeEach(async () => {
    table.rig = new Rig(options);
    [table.gm, table.player1, table.player2] = await table.rig.seats("gm", "player1", "player2");
  });
  afterEach(() => expect(table.rig.errors).toEqual([]));
  return table;
}
