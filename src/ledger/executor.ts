import * as v from "valibot";
import { refuse, refuseAs, Refused } from "../core/refusal";
import { text } from "../core/text";
import { answerFor, type Answer } from "./answers";
import { begin } from "./begin";
import { createClaims, SILENCE_MS, type Watch } from "./claims";
import { pendingOn, readJournal, scopeOfPending, type Pending } from "./journal";
import { resume, settle, type Writer } from "./run";
import { Interrupted, sleep, type Store, type Tab } from "./store";
import { scopeOf, Transaction, WORLD } from "./transaction";
import { createTurns } from "./turns";

/** How long a piece of work keeps trying for its claims. */
const PATIENCE_MS = 2.5 * SILENCE_MS;

export interface Work {
  id: string;
  /** The actor that the work is about, or the world. */
  home: string;
  sender: string;
  /** False once another tab has answered, or this one is no longer the executor. */
  wanted(): boolean;
  /** Called again whenever the world may have moved, so it must give the same dice each time. Null: nothing to do. A long one calls `keepClaims` now and then. */
  draft(keepClaims: () => Promise<void>): Promise<Transaction | null>;
}

/** Each gives undefined when it could not get an answer: another tab has the work, or will have. */
export interface Executor {
  execute(work: Work): Promise<Answer | undefined>;
  /** Finishes what was left unfinished on an actor, or on the world. */
  recover(site: string): Promise<Answer | undefined>;
  /** Passes on the GM's answer about the transaction `id` at `site`. `step` is the step that they were asked about. */
  settle(site: string, id: string, step: number, yes: boolean): Promise<Answer | undefined>;
}

const DONE: Answer = { result: null };

/** One try at a task. It may claim only the sites whose turn it has in this tab. */
interface Attempt extends Writer {
  sites: string[];
}

type Task = (attempt: Attempt) => Promise<Answer>;

/** The task needs more sites than it lined up for. */
class Outgrown extends Error {
  constructor(readonly sites: string[]) {
    super();
  }
}

async function hold({ tab, claims, sites }: Attempt, scope: string[]): Promise<void> {
  if (!scope.every((site) => tab.mayWrite(site))) refuseAs("needs-gm");
  if (scope.some((site) => !sites.includes(site))) throw new Outgrown([...new Set([...sites, ...scope])]);
  await claims.hold(scope);
}

/** Claims a transaction's sites and reads it again, since another tab may have moved it on meanwhile. */
async function take(attempt: Attempt, pending: Pending): Promise<Pending | undefined> {
  await hold(attempt, scopeOfPending(pending));
  return readJournal(attempt.store, pending.site).pending.find(({ entry }) => entry.id === pending.entry.id);
}

/** Finishes whatever was left unfinished on these sites. */
async function clear(attempt: Attempt, scope: string[]): Promise<void> {
  const { store } = attempt;
  for (const site of scope) {
    if (readJournal(store, site).faults.includes("newer")) refuse("stored.newer", { what: text("stored.plan") });
  }
  for (;;) {
    const [pending] = pendingOn(store, scope);
    if (!pending) return;
    if (pending.cursor.question) refuse("ledger.halted");
    const taken = await take(attempt, pending);
    if (taken && !taken.cursor.question) await resume(attempt, taken);
  }
}

async function transactionFor({ store, claims }: Attempt, work: Work): Promise<Transaction | null> {
  try {
    const transaction = await work.draft(async () => (claims.holds(work.home) ? claims.confirm() : undefined));
    // A record that could not be read back could not be recovered.
    return transaction && v.parse(Transaction, transaction);
  } finally {
    // Unclaimed, what was read may have been half of another tab's transaction, perhaps for this very order.
    const moved = claims.contested(work.home) || pendingOn(store, [work.home]).length > 0;
    if (!claims.holds(work.home) && (moved || answerFor(store, work.home, work.id))) interrupt();
  }
}

/** Plans once with no claim, so that a refusal writes nothing, and again under the claims that the transaction needs. */
async function execute(attempt: Attempt, work: Work): Promise<Answer> {
  const { store, tab } = attempt;
  const scope = new Set([work.home]);
  for (let claimed = false; ; claimed = true) {
    await clear(attempt, [...scope]);
    const answer = answerFor(store, work.home, work.id);
    if (answer) return answer;
    const transaction = await transactionFor(attempt, work);
    if (!transaction) return DONE;
    const needed = scopeOf(work.home, transaction.changes);
    if (claimed && needed.every((site) => scope.has(site))) {
      const entry = { id: work.id, home: work.home, sender: work.sender, nonce: tab.newId(), transaction };
      await begin({ ...attempt, leaving: true }, needed.includes(WORLD) ? WORLD : work.home, entry);
      return answerFor(store, work.home, work.id) ?? refuse("ledger.halted");
    }
    for (const site of needed) scope.add(site);
    await hold(attempt, [...scope]);
  }
}

export function createExecutor(store: Store, tab: Tab): Executor {
  const watch: Watch = { seen: new Map(), beats: 0 };
  const reached = new Map<string, number>();
  const inOrderAtHome = createTurns();
  const inTurn = createTurns();

  async function attempt(task: Task, sites: string[]): Promise<Answer | Outgrown | undefined> {
    const claims = createClaims(store, tab, watch);
    try {
      return await task({ store, tab, claims, reached, sites });
    } catch (error) {
      if (error instanceof Refused) return { reasons: error.reasons };
      if (error instanceof Interrupted) return undefined;
      if (error instanceof Outgrown) return error;
      throw error;
    } finally {
      await claims.release();
    }
  }

  async function attemptInTurn(task: Task, sites: string[], wanted: () => boolean): Promise<Answer | undefined> {
    const outcome = await inTurn(sites, async () => (wanted() ? attempt(task, sites) : undefined));
    return outcome instanceof Outgrown ? attemptInTurn(task, outcome.sites, wanted) : outcome;
  }

  /** A task that must wait for another tab does so out of line, so it holds up nothing else. */
  async function persist(home: string, task: Task, wanted = (): boolean => true): Promise<Answer | undefined> {
    const deadline = Date.now() + PATIENCE_MS;
    for (let pause = 40; Date.now() < deadline && wanted(); pause = Math.min(pause * 2, 800)) {
      const answer = await inOrderAtHome([home], () => attemptInTurn(task, [home], wanted));
      if (answer) return answer;
      await sleep(pause * (0.5 + Math.random()));
    }
    return undefined;
  }

  return {
    execute: (work) => persist(work.home, (attempt) => execute(attempt, work), work.wanted),
    recover: (site) => persist(site, (attempt) => clear(attempt, [site]).then(() => DONE)),
    settle: (site, id, step, yes) =>
      persist(site, async (attempt) => {
        const found = readJournal(store, site).pending.find(({ entry }) => entry.id === id);
        const pending = found && (await take(attempt, found));
        if (pending?.cursor.question && pending.cursor.step === step) await settle(attempt, pending, yes);
        else if (pending && !pending.cursor.question) await resume(attempt, pending);
        return DONE;
      }),
  };
}

function interrupt(): never {
  throw new Interrupted();
}
