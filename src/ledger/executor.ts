import * as v from "valibot";
import { Refused, refuse, text } from "../rules/text";
import { createClaims, SILENCE_MS } from "./claims";
import { pendingOn, readJournal, scopeOfPending, type Pending } from "./journal";
import { Plan, scopeOf, WORLD } from "./plan";
import { receiptFor, type Answer } from "./receipts";
import { record, resume, run, settle } from "./run";
import { Interrupted, sleep, type Store, type Tab } from "./store";

/** How long a piece of work keeps trying for its claims. */
const PATIENCE_MS = 2.5 * SILENCE_MS;

export interface Work {
  id: string;
  /** The actor that the work is about, or the world. */
  home: string;
  sender: string;
  /** False once another tab has answered, or this one is no longer the executor. */
  wanted(): boolean;
  /** Called again whenever the world may have moved, so it must give the same dice each time. Null: nothing to do. */
  plan(): Promise<Plan | null>;
}

/** Each gives undefined when it could not get an answer: another tab has the work, or will have. */
export interface Executor {
  execute(work: Work): Promise<Answer | undefined>;
  /** Finishes what was left unfinished on an actor, or on the world. */
  recover(place: string): Promise<Answer | undefined>;
  /** Passes on the GM's answer about the plan `id` at `place`. `step` is the step that they were asked about. */
  settle(place: string, id: string, step: number, yes: boolean): Promise<Answer | undefined>;
}

const DONE: Answer = { result: null };

export function createExecutor(store: Store, tab: Tab): Executor {
  const claims = createClaims(store, tab);
  const writer = { store, tab, claims, reached: new Map<string, number>() };
  let queue: Promise<unknown> = Promise.resolve();

  async function attempt(task: () => Promise<Answer>): Promise<Answer | undefined> {
    try {
      return await task();
    } catch (error) {
      if (error instanceof Refused) return { reasons: error.reasons };
      if (error instanceof Interrupted) return undefined;
      throw error;
    } finally {
      await claims.release();
    }
  }

  /** Tasks run one at a time. One that must wait does so outside the queue, so it holds up no other actor. */
  async function persist(task: () => Promise<Answer>, wanted = (): boolean => true): Promise<Answer | undefined> {
    const deadline = Date.now() + PATIENCE_MS;
    for (let pause = 40; Date.now() < deadline && wanted(); pause = Math.min(pause * 2, 800)) {
      const turn = queue.then(() => (wanted() ? attempt(task) : undefined));
      queue = turn.catch(() => undefined);
      const answer = await turn;
      if (answer) return answer;
      await sleep(pause * (0.5 + Math.random()));
    }
    return undefined;
  }

  async function hold(scope: string[]): Promise<void> {
    if (!scope.every((place) => tab.mayWrite(place))) refuse("ledger.needsGM");
    await claims.hold(scope);
  }

  /** Claims a plan's places and reads it again, since another tab may have moved it on meanwhile. */
  async function take(pending: Pending): Promise<Pending | undefined> {
    await hold(scopeOfPending(pending));
    return readJournal(store, pending.place).pending.find(({ entry }) => entry.id === pending.entry.id);
  }

  async function clear(scope: string[]): Promise<void> {
    for (const place of scope) {
      if (readJournal(store, place).faults.includes("newer")) refuse("stored.newer", { what: text("stored.plan") });
    }
    for (let [pending] = pendingOn(store, scope); pending; [pending] = pendingOn(store, scope)) {
      if (pending.cursor.halt) refuse("ledger.halted");
      const taken = await take(pending);
      if (taken && !taken.cursor.halt) await resume(writer, taken);
    }
  }

  async function planFor(work: Work): Promise<Plan | null> {
    try {
      const plan = await work.plan();
      // A record that could not be read back could not be recovered.
      return plan && v.parse(Plan, plan);
    } finally {
      // Unclaimed, what was read may have been half of another tab's plan, perhaps for this very order.
      const moved = claims.contested(work.home) || pendingOn(store, [work.home]).length > 0;
      if (!claims.holds(work.home) && (moved || receiptFor(store, work.home, work.id))) interrupt();
    }
  }

  /** Plans once with no claim, so that a refusal writes nothing, and again under the claims that the plan needs. */
  async function execute(work: Work): Promise<Answer> {
    const scope = new Set([work.home]);
    for (let claimed = false; ; claimed = true) {
      await clear([...scope]);
      const receipt = receiptFor(store, work.home, work.id);
      if (receipt) return receipt;
      const plan = await planFor(work);
      if (!plan) return DONE;
      const needed = scopeOf(work.home, plan.changes);
      if (claimed && needed.every((place) => scope.has(place))) {
        const entry = { id: work.id, home: work.home, sender: work.sender, nonce: tab.newId(), plan };
        await run(writer, await record(writer, needed.includes(WORLD) ? WORLD : work.home, entry));
        return receiptFor(store, work.home, work.id) ?? refuse("ledger.halted");
      }
      for (const place of needed) scope.add(place);
      await hold([...scope]);
    }
  }

  return {
    execute: (work) => persist(() => execute(work), work.wanted),
    recover: (place) => persist(() => clear([place]).then(() => DONE)),
    settle: (place, id, step, yes) =>
      persist(async () => {
        const found = readJournal(store, place).pending.find(({ entry }) => entry.id === id);
        const pending = found && (await take(found));
        if (pending?.cursor.halt && pending.cursor.step === step) await settle(writer, pending, yes);
        else if (pending && !pending.cursor.halt) await resume(writer, pending);
        return DONE;
      }),
  };
}

function interrupt(): never {
  throw new Interrupted();
}
