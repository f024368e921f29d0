import type { CommandName, InputOf } from "../commands";
import { createQueue } from "../commands/dispatch/queue";
import { createServer } from "../commands/dispatch/serve";
import { admit } from "../commands/dispatch/transaction";
import { MODULE_ID } from "../core/flags";
import type { Json } from "../core/json";
import { reasonFor, Refused } from "../core/refusal";
import { createExecutor } from "../ledger/executor";
import type { Tab } from "../ledger/store";
import { WORLD } from "../ledger/transaction";
import type { Order } from "../model/ports/order";
import { unfinishedTransactions } from "../queries/faults";
import { progressBar, rollMode } from "./chat";
import { dice } from "./dice";
import { findActor } from "./documents";
import { keepIndexesFresh } from "./indexes";
import { mayWriteSettings } from "./permissions";
import { reader, store } from "./store";
import { t } from "./words";
import { liveEnv } from "./world";

const SOCKET = `module.${MODULE_ID}`;
/** A tab that dies while its user has another open raises no event, so what it left is looked for this often. */
const SWEEP_MS = 20_000;

function mayExecute(user: FoundryUser | undefined, actor: string | null): boolean {
  return Boolean(user && (user.isGM || (actor && findActor(actor)?.testUserPermission(user, "OWNER"))));
}

/** Foundry's active GM, unless they may not write settings and another may. */
function executingGM(): FoundryUser | null {
  const { activeGM } = game.users;
  if (!activeGM || mayWriteSettings(activeGM)) return activeGM;
  return game.users.getDesignatedUser((user) => user.active && mayWriteSettings(user)) ?? activeGM;
}

export function executorOf(actor: string | null): string | undefined {
  const owners = (): string[] =>
    game.users.filter((user) => user.active && mayExecute(user, actor)).map(({ id }) => id);
  return executingGM()?.id ?? owners().sort()[0];
}

let losses = 0;

export const tab: Tab = {
  id: dice.newId(),
  // There is no user yet when the module is loaded.
  get user() {
    return game.user.id;
  },
  connection: () => (game.socket.connected ? losses : undefined),
  isActive: (user) => game.users.get(user)?.active === true,
  mayWrite: (site) => (site === WORLD ? mayWriteSettings(game.user) : mayExecute(game.user, site)),
  gmUsers: () => game.users.filter(({ isGM }) => isGM).map(({ uuid }) => uuid),
  newId: dice.newId,
};

const executor = createExecutor(store, tab);

const queue = createQueue(
  {
    user: () => tab.user,
    emit: (message) => game.socket.emit(SOCKET, message),
    executorOf,
    mayExecute: (user, actor) => mayExecute(game.users.get(user), actor),
  },
  createServer(
    executor,
    () => ({
      env: liveEnv(),
      reader,
      dice,
      mayStart: (start) => Hooks.call(`${MODULE_ID}.preStart`, structuredClone(start)),
    }),
    () => progressBar(t("downtime.working")),
  ),
);

function sweep(): void {
  // Only an executor recovers, and with a GM online there is just one.
  if ((executingGM()?.id ?? tab.user) !== tab.user) return;
  for (const { site, cursor } of unfinishedTransactions(liveEnv(), reader)) {
    if (!cursor.question && executorOf(site === WORLD ? null : site) === tab.user)
      executor.recover(site).catch(console.error);
  }
}

/** Makes this tab hear orders and changes to compendiums, and finish what an executor before it left. */
export function listen(): void {
  game.socket.on(SOCKET, queue.hear);
  keepIndexesFresh();
  game.socket.on("disconnect", () => {
    losses++;
  });
  Hooks.on("userConnected", () => {
    queue.nudge();
    sweep();
  });
  setInterval(sweep, SWEEP_MS);
  sweep();
}

/** With a GM online, what a step lacks is their permission to write settings. */
function withTrueCause(error: unknown): unknown {
  const gm = executingGM();
  if (!(error instanceof Refused) || !gm || mayWriteSettings(gm)) return error;
  return new Refused(
    error.reasons.map((reason) => (reason.code === "needs-gm" ? reasonFor("needs-settings") : reason)),
  );
}

const underWay = new Map<string, Promise<Json>>();
const unanswered = new Map<string, string>();

/**
 * Has the executor carry out a command. The same command again, while it is under way or after it got no answer, is
 * the same order. Give an `id` to tell like commands apart, or to make several senders' the same.
 */
export async function send<Name extends CommandName>(
  type: Name,
  actor: string | null,
  input: InputOf<Name>,
  id?: string,
): Promise<Json> {
  const key = JSON.stringify([type, actor, input, id]);
  const order: Order = {
    id: id ?? unanswered.get(key) ?? dice.newId(),
    type,
    actor,
    mode: rollMode(),
    input: input as Json,
  };
  // Refusing here as well says the true cause when there is no executor to say it.
  if (type !== "settle") admit(liveEnv(), order, tab.user);
  const sent =
    underWay.get(key) ??
    queue
      .send(JSON.parse(JSON.stringify(order)) as Order)
      .finally(() => [underWay, unanswered].forEach((orders) => orders.delete(key)))
      .catch((error: unknown) => {
        if (error instanceof Refused && error.has("no-answer")) unanswered.set(key, order.id);
        throw withTrueCause(error);
      });
  underWay.set(key, sent);
  return sent;
}

/** Whether this user carries out the orders that are about the world, so that upkeep is sent once. */
export function runsTheWorld(): boolean {
  return executorOf(null) === game.user.id;
}
