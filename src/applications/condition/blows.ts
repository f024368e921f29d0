import * as v from "valibot";
import type { Json } from "../../core/json";
import { stringAt, valueAt } from "../../core/paths";
import { Words } from "../../core/schemas";
import { text } from "../../core/text";
import { whisperCard } from "../../foundry/chat";
import { dice } from "../../foundry/dice";
import { liveEnv, me } from "../../foundry/world";
import { checkRecipients, type Trigger } from "../../queries/owed-checks";
import { act } from "../kit/act";

// One blow to many is one card. Each actor's check is still a step of its own, so none waits for another.

/** A system applies a blow to its targets one after another, and does not say which is the last. */
const BLOW_ENDS_MS = 500;

interface Sent {
  actor: string;
  result: Promise<Json | undefined>;
}

/** Posts one card for checks that posted none. It names nobody: each reader is shown only their own actors. */
async function postGathered(sent: Sent[], evenIfAllPass: boolean): Promise<void> {
  const answered = await Promise.all(sent.map(async ({ actor, result }) => ({ actor, result: await result })));
  const all = answered.flatMap(({ actor, result }) => {
    const told = valueAt(result, "told");
    return result
      ? {
          actor,
          owed: stringAt(result, "owed"),
          failed: stringAt(result, "item"),
          told: v.is(Words, told) ? told : undefined,
        }
      : [];
  });
  const troubles = all.filter(({ owed, failed }) => owed ?? failed);
  const checks = evenIfAllPass ? all : troubles;
  if (!checks.length) return;
  const audience = checkRecipients(
    liveEnv(),
    me(),
    checks.map(({ actor }) => actor),
  );
  const title = text(troubles.length ? "wear.title.many" : "wear.title.allPassed");
  await whisperCard({ actor: null, title, lines: [], checks }, audience);
}

export function rollAll(owed: { actor: string; prompt: string }[]): Promise<void> {
  const sent = owed.map(({ actor, prompt }) => ({
    actor,
    result: act("answerPrompt", actor, { prompt, gathered: true }),
  }));
  return postGathered(sent, true);
}

const blow = new Map<string, Trigger[]>();
let timer: ReturnType<typeof setTimeout> | undefined;

function endBlow(): void {
  const checks = [...blow].flatMap(([actor, triggers]) => triggers.map((trigger) => ({ actor, trigger })));
  const gathered = checks.length > 1;
  blow.clear();
  const sent = checks.map(({ actor, trigger }) => ({
    actor,
    result: act("wear", actor, { ...trigger, gathered }, dice.newId()),
  }));
  if (gathered) void postGathered(sent, false);
}

/** Notes one target of a blow, with the checks that it calls for. A target that is hit again is in a new blow. */
export function addToBlow(actor: string, triggers: Trigger[]): void {
  if (blow.has(actor)) endBlow();
  blow.set(actor, triggers);
  clearTimeout(timer);
  timer = setTimeout(endBlow, BLOW_ENDS_MS);
}
