import { same } from "../../core/json";
import { text, type Text } from "../../core/text";
import { faceOf } from "../../domain/items/marks";
import { historyOf } from "../../ledger/steps";
import type { Reader } from "../../ledger/store";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { Card } from "../../model/records/card";
import { kindOfWork } from "../../model/work/kind";
import { button, commandButton, present, type Button } from "../kit/buttons";
import type { Notice } from "../kit/widgets";
import { owedCheckNotices } from "../owed-checks";
import { interruptedSteps } from "../project/notices";
import { projectAtTurn, type ProjectView } from "../project/view";
import { salvageNotices } from "../salvage";
import { cardFace, type Face, type Heading } from "./face";
import { blowNotices, gearButtons, offerNotices } from "./gear";
import {
  hasVoidRolls,
  linkedItem,
  mayAskAgain,
  projectsAwaiting,
  standingOf,
  stillAsks,
  tellsOfResult,
  type Carrier,
} from "./state";

export interface CardView extends Face {
  layout: string;
  /** Given where the message has no speaker to say whose it is. */
  who?: string;
  /** `titled` when the heading does not name it. */
  projects: (ProjectView & { titled: boolean })[];
  /** What the card itself asks. */
  asks: Notice[];
  /** The rows of a card about several things. */
  notices: Notice[];
  buttons: Button[];
  undo?: Button;
  /** Why what it tells of does not count: it was undone, or its roll is void. */
  struckOut?: Text;
  undone: boolean;
  /** It only asked something that has been answered, so its message is not shown. */
  spent: boolean;
  /** Nothing on it waits for anyone, so only an undo can change it. */
  finished: boolean;
}

async function asksOf(env: Env, user: UserData, card: Card, message: Carrier): Promise<Notice[]> {
  const { actor, prompt, salvage } = card;
  if (actor && prompt) return owedCheckNotices(env, user, actor, prompt);
  if (actor && salvage) return salvageNotices(env, user, actor, salvage);
  return offerNotices(env, user, card, message);
}

/** An item that is created without a picture is given one by Foundry, after its card was written. */
function withLink(env: Env, user: UserData, { link }: Card, heading: Heading): Heading {
  const item = linkedItem(env, user, link);
  return item ? { ...heading, link: item.uuid, img: heading.img || faceOf(env, item).img } : heading;
}

/** Beside a roll, a project that the reader can simply go on with need not say what is next. */
function onCard(project: ProjectView, { roll }: Face): ProjectView {
  const isRoutine = roll && !project.stop && project.buttons.length > 0 && project.notes.length === 1;
  return isRoutine ? { ...project, notes: [] } : project;
}

/** A card's own words are its author's to rewrite, so a project that is still open is named from the world. */
function projectHeading(env: Env, user: UserData, card: Card, heading: Heading, shown: ProjectView): Heading {
  const named = { ...heading, img: shown.img, name: shown.title };
  const [awaiting] = projectsAwaiting(env, card);
  if (!awaiting || !user.isGM || !shown.request) return named;
  return {
    ...named,
    line: shown.facts,
    link: linkedItem(env, user, kindOfWork(awaiting.project).itemUuid(awaiting.lead, awaiting.project))?.uuid,
  };
}

/** Leaves out what the projects say for themselves. */
function withoutRepeats(face: Face, projects: ProjectView[]): Face {
  if (face.roll && projects.some(({ request }) => request)) {
    return { heading: { ...face.heading, line: undefined }, lines: [], facts: [], rolls: [], bookkeeping: [] };
  }
  const said = projects.flatMap(({ request, notes }) => [...(request?.lines ?? []), ...notes]);
  return { ...face, lines: face.lines.filter((line) => !said.some((other) => same(other, line))) };
}

function planButtons(env: Env, user: UserData, { plan = [] }: Card): Button[] {
  const own = plan.flatMap((uuid) => (!user.isGM && env.world.owns(user.id, uuid) && env.world.actor(uuid)) || []);
  return own.map(({ uuid: actor, name }) =>
    button(text("downtime.plan.open", { name }), "openDowntime", { actor }, { icon: "calendar-days", look: "primary" }),
  );
}

function undoButton({ actor, step }: Card): Button | undefined {
  if (!actor || !step) return undefined;
  const options = { icon: "rotate-left", look: "icon" as const };
  return commandButton(text("history.undo"), { type: "undo", actor, input: { step } }, options);
}

export async function cardView(
  env: Env,
  reader: Reader,
  user: UserData,
  card: Card,
  message: Carrier,
): Promise<CardView> {
  const { actor, layout = "plain" } = card;
  const isAsking = stillAsks(env, reader, card, message);
  const asks = isAsking ? await asksOf(env, user, card, message) : [];
  const questions = card.question ? interruptedSteps(env, reader, user) : [];
  const notices = [...blowNotices(env, user, card), ...questions];
  const buttons = [...gearButtons(env, user, card), ...planButtons(env, user, card)];
  const standing = standingOf(actor ? historyOf(reader, actor) : [], user, card, message);

  const projects = card.projects.flatMap((pointer) => projectAtTurn(env, user, pointer) ?? []);
  const face = withoutRepeats(cardFace(env, card), projects);
  const heading = withLink(env, user, card, face.heading);
  const subject = card.projects.length === 1 && heading.before !== undefined ? projects[0] : undefined;

  const isAwaited = isAsking || mayAskAgain(env, card) || projectsAwaiting(env, card).length > 0;
  const hasButtons = buttons.length > 0 || notices.some((notice) => notice.buttons?.length);
  return {
    ...face,
    layout,
    who: card.sealed && actor ? env.world.actor(actor)?.name : undefined,
    heading: subject ? projectHeading(env, user, card, heading, subject) : heading,
    // A request to salvage, or an open question, says all this afresh.
    lines: (card.salvage && asks.length) || questions.length ? [] : face.lines,
    projects: projects.map((project) => ({ ...onCard(project, face), titled: project !== subject })),
    asks,
    notices,
    buttons,
    undo: standing === "undoable" ? undoButton(card) : undefined,
    undone: standing === "undone",
    struckOut: present(
      standing === "undone" && text("history.undone"),
      hasVoidRolls(env, card) && text("card.void"),
    )[0],
    spent: isAsking === false && !tellsOfResult(card),
    finished: !isAwaited && !hasButtons && !questions.length,
  };
}
