import { itemButtons } from "../applications/condition/buttons";
import { offerButtons, offerLines } from "../applications/condition/offers";
import { gatheredViews, promptViews, rollAllButtons } from "../applications/condition/prompts";
import { salvageViews } from "../applications/condition/salvage";
import { act } from "../applications/kit/act";
import { watchWorld } from "../applications/kit/changes";
import { Surface, type Button, type View } from "../applications/kit/view";
import { questionViews } from "../applications/project/questions";
import { rollView } from "../applications/project/rolls";
import { projectView, type ProjectView } from "../applications/project/view";
import { flagOf, MODULE_ID } from "../core/flags";
import { text } from "../core/text";
import { insightInto } from "../domain/projects/known-projects";
import { waitsForGM } from "../domain/projects/read";
import { scrollChatToEnd } from "../foundry/chat";
import { reader } from "../foundry/store";
import { say, t } from "../foundry/words";
import { liveEnv, me } from "../foundry/world";
import { historyOf, latestStep } from "../ledger/steps";
import { ownedItem, type Env } from "../model/ports/env";
import { Card, storedCard } from "../model/records/card";
import { isOpen } from "../model/records/project";
import { projectsOf } from "../model/records/project-list";

/** What a card's buttons need to know of its message. */
type Carrier = Pick<FoundryMessage, "id" | "author">;

/** Only a project's latest card has its buttons. */
function liveProjects(view: View, env: Env, { projects, img }: Card): ProjectView[] {
  return projects.flatMap(({ actor, id, turn }) => {
    const holder = env.world.actor(actor);
    const project =
      holder &&
      projectsOf(holder)
        .filter(isOpen)
        .find((found) => found.id === id && found.turn === turn);
    if (!project || insightInto(env, me(), actor, project) === "none") return [];
    // The card's own title is its author's to rewrite, so what the GM decides on is named from the project.
    return {
      ...projectView(view, env, actor, project, true),
      titled: projects.length > 1 || !img || (me().isGM && waitsForGM(project)),
    };
  });
}

function cardButtons(view: View, env: Env, card: Card, message: Carrier): Button[] {
  const { actor, step, item, offer } = card;
  if (!actor || !env.world.actor(actor) || !env.world.owns(me().id, actor)) return [];
  const worn = item ? ownedItem(env, actor, item) : undefined;
  const latest = me().isGM && step ? latestStep(reader, actor) : undefined;
  // A player's card cannot offer to undo what someone else did.
  const undoable = step && latest?.id === step && (message.author?.isGM || message.author?.id === latest.sender);
  return [
    ...(worn ? itemButtons(view, env, worn) : []),
    ...(offer ? offerButtons(view, env, actor, offer, message.id ?? "") : []),
    ...(undoable
      ? [view.button(text("history.undo"), () => act("undo", actor, { step }), { icon: "rotate-left" })]
      : []),
  ];
}

export async function cardContext(view: View, env: Env, card: Card, message: Carrier): Promise<object> {
  const { actor, prompt, salvage, checks = [] } = card;
  const salvages = actor && salvage ? await salvageViews(view, env, actor, salvage) : [];
  const projects = liveProjects(view, env, card);
  // What waits for the GM is shown from the project, so the card's own copy of it would only repeat it.
  const decisions = projects.flatMap(({ decision }) => decision ?? []);
  const waits = decisions.length > 0 && card.rolls.length > 0;
  const lines = card.lines.map(say).filter((line) => !decisions.some((decision) => decision.lines.includes(line)));
  const prompts = actor && prompt ? promptViews(view, env, actor, prompt) : [];
  return {
    title: say(card.title),
    img: card.img,
    undone:
      actor && historyOf(reader, actor).some(({ id, undoneBy }) => id === card.step && undoneBy) && t("history.undone"),
    rolls: waits ? [] : card.rolls.map(rollView),
    folded: !waits && card.rolls.length > 3 && t("card.lastRolls", { count: card.rolls.length }),
    lines: waits || salvages.length ? [] : [...lines, ...offerLines(env, card)],
    projects,
    prompts: [...prompts, ...salvages, ...gatheredViews(view, env, checks)],
    questions: card.question ? questionViews(view, env) : [],
    buttons: [...rollAllButtons(view, env, checks), ...cardButtons(view, env, card, message)],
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

/** A card that keeps itself up to date while it is on the page. */
export async function cardElement(first: Env, card: Card, message: Carrier): Promise<HTMLElement> {
  const surface = new Surface();
  const root = Object.assign(document.createElement("div"), { className: `${MODULE_ID} mm-card` });
  const redraw = async (env: Env): Promise<void> =>
    surface.show(root, await surface.draw("card", (view) => cardContext(view, env, card, message)));
  await redraw(first);
  redrawers.set(root, redraw);
  drawn.add(new WeakRef(root));
  return root;
}

export function isDrawn(message: FoundryMessage, card: Card): boolean {
  return message.isContentVisible && (!card.sealed || message.whisper.includes(me().id));
}

/** Draws our card in place of a message's plain content. One that cannot be read keeps that content. */
export async function drawCard(message: FoundryMessage, html: HTMLElement): Promise<void> {
  const card = storedCard.read(flagOf(message._source, "card")).value;
  const content = html.querySelector(".message-content");
  if (!card || !content || !isDrawn(message, card)) return;
  content.replaceChildren(await cardElement(liveEnv(), card, message));
  // The log scrolled to the message before the card had its height.
  if (game.messages.contents.at(-1) === message) scrollChatToEnd();
}
