import * as v from "valibot";
import type { Viewer } from "../../domain/users/secret";
import { debtsOf } from "../../domain/wear/debts";
import { liveOffers, openOffers } from "../../domain/wear/offers";
import { Trigger } from "../../domain/wear/triggers";
import { answerFor } from "../../ledger/answers";
import type { Step } from "../../ledger/steps";
import type { Reader } from "../../ledger/store";
import { ownedItem, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { salvagesRecord } from "../../model/records/approvals";
import type { Card } from "../../model/records/card";
import { isOpen, type OpenProject } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";

// What the world now says of the things that a card points at. The card itself is trusted for nothing.

/** What a card needs to know of its message. */
export interface Carrier {
  id: string;
  author: Viewer | null;
}

/** Only a project's latest card has its buttons. */
export function projectsAwaiting(env: Env, { projects }: Card): { lead: string; project: OpenProject }[] {
  return projects.flatMap(({ actor, id, turn }) => {
    const holder = env.world.actor(actor);
    const open = holder ? projectsOf(holder).filter(isOpen) : [];
    return open
      .filter((project) => project.id === id && project.turn === turn)
      .map((project) => ({ lead: actor, project }));
  });
}

/** Its rolls were rejected or withdrawn. */
export function hasVoidRolls(env: Env, { projects, rolls }: Card): boolean {
  return (
    rolls.length > 0 &&
    projects.some(({ actor, id, turn }) => {
      const holder = env.world.actor(actor);
      return holder && projectsOf(holder).some((project) => project.id === id && project.voidTurns?.includes(turn));
    })
  );
}

function isOwed(env: Env, actor: string, id: string): boolean {
  return debtsOf(env, actor).some(({ check }) => check.id === id);
}

function isOffered(
  env: Env,
  reader: Reader,
  actor: string,
  { kind, input }: NonNullable<Card["offer"]>,
  id: string,
): boolean {
  if (kind === "wear") return v.is(Trigger, input) && !answerFor(reader, actor, id);
  return openOffers(env, actor).some((offer) => offer.id === input.id);
}

function isAskedOfGM(env: Env, actor: string, item: string): boolean {
  const holder = ownedItem(env, actor, item) && env.world.actor(actor);
  return !!holder && salvagesRecord.read(holder).list.some((request) => request.item === item);
}

/** Whether anyone has still to answer what the card asks; undefined for one that asks nothing. */
export function stillAsks(env: Env, reader: Reader, card: Card, message: Carrier): boolean | undefined {
  const { actor, prompt, salvage, offer, checks } = card;
  if (checks?.length) return checks.some(({ actor: debtor, owed }) => owed && isOwed(env, debtor, owed));
  if (!actor) return undefined;
  if (prompt) return isOwed(env, actor, prompt);
  if (salvage) return isAskedOfGM(env, actor, salvage);
  return offer && isOffered(env, reader, actor, offer, message.id);
}

/** A reaction that was taken can be undone until the attack is over, and its card then offers it again. */
export function mayAskAgain(env: Env, { actor, offer }: Card): boolean {
  return offer?.kind === "reaction" && liveOffers(env, actor ?? "").some(({ id }) => id === offer.input.id);
}

/** Whether the card holds more than a question, so that it is worth keeping once that is answered. */
export function tellsOfResult({ layout, checks = [] }: Card): boolean {
  return layout === "verdict" || checks.some(({ failed, told }) => failed ?? told);
}

/** The item that a link names, if the user may open it. */
export function linkedItem(env: Env, user: Viewer, link: string | undefined): ItemData | undefined {
  const item = link ? env.world.peek(link) : undefined;
  return item && env.world.sees(user.id, item) ? item : undefined;
}

export type Standing = "undone" | "undoable" | "settled";

/** How the card's step stands in its actor's history, which is given newest first. */
export function standingOf(history: Step[], user: Viewer, { step }: Card, { author }: Carrier): Standing {
  if (history.some(({ id, undoneBy }) => id === step && undoneBy)) return "undone";
  const latest = history.find(({ undoneBy }) => !undoneBy);
  if (!user.isGM || !latest || latest.id !== step) return "settled";
  // A player's card cannot offer to undo what someone else did.
  return author?.isGM || author?.id === latest.sender ? "undoable" : "settled";
}
