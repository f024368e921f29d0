import { reader } from "../../foundry/store";
import { liveEnv, me } from "../../foundry/world";
import { say, t } from "../../foundry/words";
import { latestStep } from "../../ledger/history";
import { flagOf, MODULE_ID } from "../../ledger/paths";
import { readStored } from "../../ledger/stored";
import { text } from "../../rules/text";
import { Card } from "../../workshop/card";
import { ownedItem, type Env } from "../../workshop/env";
import { isOpen, projectsOf } from "../../workshop/project/project";
import { itemButtons, offerButtons, promptViews } from "../condition/buttons";
import { act } from "../kit/act";
import { watchWorld } from "../kit/changes";
import { Surface, type Button, type View } from "../kit/view";
import { haltViews } from "../overview/halts";
import { rollView } from "../project/rolls";
import { projectView, type ProjectView } from "../project/view";

/** Only a project's latest card has its buttons. */
function liveProjects(view: View, env: Env, { projects, img }: Card): ProjectView[] {
  return projects.flatMap(({ actor, id, turn }) => {
    const holder = env.world.actor(actor);
    const project =
      holder && projectsOf(holder).find((found) => found.id === id && found.turn === turn && isOpen(found));
    return project ? { ...projectView(view, env, actor, project, true), titled: projects.length > 1 || !img } : [];
  });
}

function cardButtons(view: View, env: Env, card: Card, messageId: string): Button[] {
  const { actor, step, item, offer } = card;
  if (!actor || !env.world.actor(actor) || !env.world.owns(me().id, actor)) return [];
  const worn = item ? ownedItem(env, actor, item) : undefined;
  const undoable = me().isGM && step && latestStep(reader, actor)?.id === step;
  return [
    ...(worn ? itemButtons(view, env, worn) : []),
    ...(offer ? offerButtons(view, env, actor, offer, messageId) : []),
    ...(undoable
      ? [view.button(text("history.undo"), () => act("undo", actor, { step }), { icon: "rotate-left" })]
      : []),
  ];
}

function cardContext(view: View, env: Env, card: Card, messageId: string): object {
  const { actor, prompt } = card;
  const projects = liveProjects(view, env, card);
  // What waits for the GM is shown from the project, so the card's own copy of it would only repeat it.
  const decisions = projects.flatMap(({ decision }) => decision ?? []);
  const waits = decisions.length > 0 && card.rolls.length > 0;
  return {
    title: say(card.title),
    img: card.img,
    rolls: waits ? [] : card.rolls.map(rollView),
    folded: !waits && card.rolls.length > 3 && t("card.lastRolls", { count: card.rolls.length }),
    lines: waits ? [] : card.lines.map(say).filter((line) => !decisions.some(({ lines }) => lines.includes(line))),
    projects,
    prompts: actor && prompt ? promptViews(view, env, actor, prompt) : [],
    halts: card.halt ? haltViews(view, env) : [],
    buttons: cardButtons(view, env, card, messageId),
  };
}

// The chat log drops old messages without saying so, and may be in a window of its own.
const drawn = new Set<WeakRef<HTMLElement>>();
const redrawers = new WeakMap<HTMLElement, (env: Env) => Promise<void>>();

watchWorld(() => {
  const env = liveEnv();
  for (const reference of drawn) {
    const root = reference.deref();
    if (!root) drawn.delete(reference);
    else if (root.isConnected) void redrawers.get(root)?.(env);
  }
});

/** Draws our card in place of a message's plain content. One that cannot be read keeps that content. */
export async function drawCard(message: FoundryMessage, html: HTMLElement): Promise<void> {
  const card = readStored("card", Card, flagOf(message._source, "card")).value;
  const content = html.querySelector(".message-content");
  if (!card || !content || !message.isContentVisible) return;
  const surface = new Surface();
  const root = Object.assign(document.createElement("div"), { className: `${MODULE_ID} mm-card` });
  const redraw = async (env: Env): Promise<void> =>
    surface.show(root, await surface.draw("card", (view) => cardContext(view, env, card, message.id)));
  await redraw(liveEnv());
  redrawers.set(root, redraw);
  drawn.add(new WeakRef(root));
  content.replaceChildren(root);
  // The log scrolled to the message before the card had its height.
  if (game.messages.contents.at(-1) === message) void ui.chat?.scrollBottom();
}
