import * as v from "valibot";
import type { CommandName, InputOf } from "../../commands";
import { createServer } from "../../commands/dispatch/serve";
import type { Json, Values } from "../../core/json";
import { settingMap } from "../../core/records";
import { refuseAs, Refused } from "../../core/refusal";
import { createExecutor } from "../../ledger/executor";
import type { Store } from "../../ledger/store";
import type { Env } from "../../model/ports/env";
import type { Order } from "../../model/ports/order";
import type { UserData } from "../../model/ports/world";
import { Posting, type Card } from "../../model/records/card";
import { dice } from "../dice";
import { tab } from "../orders";
import { store } from "../store";
import { liveEnv } from "../world";

export interface Rehearsal {
  env(): Env;
  /** Runs a command as the GM, or as if the GM were a player. */
  send<Name extends CommandName>(type: Name, input: InputOf<Name>, role?: "gm" | "player"): Promise<Json>;
  /** The cards that it would have posted, oldest first. */
  cards: Card[];
}

/**
 * Runs the real commands through the real ledger on one actor. Its settings are its own and live in memory, apart from
 * the system's setup, so the world's choices neither matter nor change. Chat and other modules hear nothing.
 */
export function rehearse(actor: string, options: Values): Rehearsal {
  const settings = new Map([
    ["options", settingMap.json(options)],
    ["system", store.setting("system")],
  ]);
  const setting = (name: string): string => settings.get(name) ?? "";
  const cards: Card[] = [];
  const quiet: Store = {
    ...store,
    // A claim on the world is a flag on the User, and settings in memory need none.
    read: (uuid) => (uuid === game.user.uuid ? undefined : store.read(uuid)),
    setting,
    setSetting: async (name, value) => void settings.set(name, value),
    announce: async (_, body) => void cards.push(v.parse(Posting, body).card),
    alert: async () => {},
    emit: () => {},
  };
  const executor = createExecutor(quiet, { ...tab, id: dice.newId(), mayWrite: () => true, gmUsers: () => [] });

  function env(role = "gm"): Env {
    const live = liveEnv();
    const cast = (user: UserData): UserData => (user.id === game.user.id ? { ...user, isGM: role === "gm" } : user);
    return { ...live, world: { ...live.world, setting, users: () => live.world.users().map(cast) } };
  }

  return {
    env,
    cards,
    async send(type, input, role) {
      // Should the tab close mid-step, the usual executor finishes it and posts its card: to this user alone.
      const order: Order = { id: dice.newId(), type, actor, mode: "self", input: input as Json };
      const serve = createServer(
        executor,
        () => ({ env: env(role), reader: quiet, dice, mayStart: () => true }),
        () => () => undefined,
      );
      const answer = (await serve(order, game.user.id, () => true)) ?? refuseAs("no-answer");
      if ("reasons" in answer) throw new Refused(answer.reasons);
      return answer.result;
    },
  };
}
