import * as v from "valibot";
import type { Json } from "../../core/json";
import { reasonFor, Refused } from "../../core/refusal";
import { Id } from "../../core/schemas";
import { Answer } from "../../ledger/answers";
import { Order } from "../../model/ports/order";
import type { Serve } from "./serve";

/** How long a sender waits for an answer, and how often it asks again meanwhile. */
const ANSWER_MS = 30_000;
const RESEND_MS = 4_000;
const ANSWERS_KEPT = 200;

const Message = v.union([
  v.object({ order: Order }),
  v.object({ to: v.string(), id: Id, actor: v.nullable(v.string()), answer: Answer }),
]);

export interface Channel {
  /** This tab's user. */
  user(): string;
  /** To every other tab. */
  emit(message: Json): void;
  /** The user who carries out orders about this actor, or about the world: the active GM, else one owner. */
  executorOf(actor: string | null): string | undefined;
  /** Whether this user could have been the executor. */
  mayExecute(user: string, actor: string | null): boolean;
}

export interface Queue {
  send(order: Order): Promise<Json>;
  hear(message: unknown, sender: string): void;
  /** Sends again all that is unanswered, as when the executor has changed. */
  nudge(): void;
}

export function createQueue(line: Channel, serve: Serve): Queue {
  const waiting = new Map<string, { order: Order; settle(answer: Answer): void }>();
  const serving = new Set<string>();
  // What this tab, or another, has answered. It keeps a second tab from doing late what the first refused.
  const answered = new Map<string, Answer>();

  function take(to: string, id: string, actor: string | null, answer: Answer): void {
    answered.set(`${to} ${id} ${actor}`, answer);
    if (answered.size > ANSWERS_KEPT) answered.delete(answered.keys().next().value ?? "");
    const mine = waiting.get(id);
    if (to === line.user() && mine?.order.actor === actor) mine.settle(answer);
  }

  async function execute(order: Order, sender: string): Promise<void> {
    const { id, actor } = order;
    const key = `${sender} ${id} ${actor}`;
    const wanted = (): boolean => line.executorOf(actor) === line.user() && !answered.has(key);
    if (serving.has(key) || line.executorOf(actor) !== line.user()) return;
    serving.add(key);
    const answer = answered.get(key) ?? (await serve(order, sender, wanted));
    serving.delete(key);
    if (!answer) return;
    take(sender, id, actor, answer);
    line.emit({ to: sender, id, actor, answer } as Json);
  }

  function dispatch(order: Order): void {
    const executor = line.executorOf(order.actor);
    if (executor === line.user()) void execute(order, line.user());
    else if (executor) line.emit({ order });
  }

  return {
    send(order) {
      if (!line.executorOf(order.actor)) return Promise.reject(new Refused([reasonFor("needs-gm")]));
      return new Promise((resolve, reject) => {
        const again = setInterval(() => dispatch(order), RESEND_MS);
        const timeout = setTimeout(() => settle({ reasons: [reasonFor("no-answer")] }), ANSWER_MS);
        function settle(answer: Answer): void {
          clearInterval(again);
          clearTimeout(timeout);
          waiting.delete(order.id);
          if ("reasons" in answer) reject(new Refused(answer.reasons));
          else resolve(answer.result);
        }
        waiting.set(order.id, { order, settle });
        dispatch(order);
      });
    },
    hear(raw, sender) {
      const parsed = v.safeParse(Message, raw);
      if (!parsed.success) return;
      const message = parsed.output;
      if ("order" in message) void execute(message.order, sender);
      else if (line.mayExecute(sender, message.actor)) take(message.to, message.id, message.actor, message.answer);
    },
    nudge() {
      for (const { order } of waiting.values()) dispatch(order);
    },
  };
}
