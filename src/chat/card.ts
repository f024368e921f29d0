import { GEAR_ACTIONS } from "../applications/condition/handlers";
import { argsOf } from "../applications/kit/actions";
import { viewEnv, type ViewEnv } from "../applications/kit/dependencies";
import { liveElement, markupOf, type LiveView } from "../applications/kit/live";
import { withWindows } from "../applications/load";
import { PROJECT_ACTIONS, PROJECT_PARTIALS } from "../applications/project/actions";
import { flagOf } from "../core/flags";
import { keepingChatAtEnd, notify } from "../foundry/chat";
import { t } from "../foundry/words";
import { me } from "../foundry/world";
import { storedCard, type Card } from "../model/records/card";
import type { Carrier } from "../queries/card/state";
import { cardView, type CardView } from "../queries/card/view";
import { stepTopic, watchSteps } from "./steps";

async function openItem(_event: Event, target: HTMLElement): Promise<void> {
  const item = (await fromUuid(target.dataset.uuid ?? "")) as FoundryItem | null;
  if (item) await item.sheet?.render(true);
  else notify("warn", t("workshop.noItem"));
}

function openDowntime(_event: Event, target: HTMLElement): Promise<void> {
  return withWindows((all) => all.openWorkshop(argsOf<{ actor: string }>(target).actor, "downtime"));
}

const ACTIONS = { ...GEAR_ACTIONS, ...PROJECT_ACTIONS, openItem, openDowntime };
const PARTIALS = ["cards/heading", "cards/verdict", "cards/fold", ...PROJECT_PARTIALS];

watchSteps();

function liveCard(card: Card, message: Carrier, envOf: () => ViewEnv): LiveView<CardView> {
  return {
    template: "cards/card",
    partials: PARTIALS,
    classes: ["mm-card"],
    actions: ACTIONS,
    async query(env, user) {
      // A finished card does not follow what it read, so it reads through a record of its own.
      const own = envOf();
      const view = await cardView(own, own.reader, user, card, message);
      if (!view.finished) env.dependOn(...own.topics);
      if (card.step) env.dependOn(stepTopic(card.step));
      return view;
    },
    isFinal: ({ finished, undone }) => finished && (undone || !card.step),
  };
}

function carrierOf({ id, author }: FoundryMessage): Carrier {
  return { id: id ?? "", author: author && { id: author.id ?? "", isGM: author.isGM } };
}

/** A card that keeps itself up to date while anything on it is open. `envOf` is for a world other than the live one. */
export function cardElement(card: Card, message: Carrier, envOf = viewEnv): Promise<HTMLElement> {
  return liveElement(liveCard(card, message, envOf));
}

export function cardMarkup(card: Card, message: FoundryMessage): Promise<string> {
  return markupOf(liveCard(card, carrierOf(message), viewEnv));
}

export function isDrawn(message: FoundryMessage, card: Card): boolean {
  return message.isContentVisible && (!card.sealed || message.whisper.includes(me().id));
}

/** Draws our card in place of a message's plain content. One that cannot be read keeps that content. */
export async function drawCard(message: FoundryMessage, html: HTMLElement): Promise<void> {
  const card = storedCard.read(flagOf(message._source, "card")).value;
  const content = html.querySelector(".message-content");
  if (!card || !content || !isDrawn(message, card)) return;
  const element = await cardElement(card, carrierOf(message));
  keepingChatAtEnd(() => content.replaceChildren(element));
}
