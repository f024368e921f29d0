import { viewEnv } from "../applications/kit/dependencies";
import { cardElement } from "../chat/card";
import { flagPath } from "../core/flags";
import { valueAt } from "../core/paths";
import { text } from "../core/text";
import { expect, present, type WorldCheck } from "../foundry/checks/check";
import { complete, damage, hireSmith, PRICE, type Smith } from "../foundry/checks/smith";
import { dice } from "../foundry/dice";
import { sourceOf } from "../foundry/documents";
import { store } from "../foundry/store";
import { say, t } from "../foundry/words";
import { me } from "../foundry/world";
import type { Card } from "../model/records/card";

const lastCard = ({ cards }: Smith): Card => present(cards.at(-1), "card");

function drawn(smith: Smith, card: Card): Promise<HTMLElement> {
  return cardElement(card, { id: dice.newId(), author: me() }, () => ({ ...viewEnv(), ...smith.env() }));
}

/** Draws a card outside the chat log. It must show its heading, and the words under each of `keys`. */
async function expectCard(smith: Smith, card: Card, ...keys: string[]): Promise<void> {
  const element = await drawn(smith, card);
  const named = card.img === undefined ? undefined : card.title.values?.name;
  const wanted = [say(named ?? card.title), ...keys.map((key) => t(key))];
  const labels = [...element.querySelectorAll("button")].map(({ ariaLabel }) => ariaLabel);
  const shown = [element.textContent, ...labels].join(" ");
  expect({ missing: wanted.filter((words) => !shown.includes(words)) }, { missing: [] });
}

/** A card whose question is answered shows nothing. */
async function expectSpent(smith: Smith, card: Card): Promise<void> {
  const { textContent } = await drawn(smith, card);
  expect({ shown: textContent?.trim() }, { shown: "" });
}

/** Every kind of card, each drawn from what the real command would have posted. */
const CARDS: Record<string, (smith: Smith) => Promise<void>> = {
  plain: (smith) => expectCard(smith, lastCard(smith), "history.undo"),
  async project(smith) {
    await smith.start("craft");
    await expectCard(smith, lastCard(smith), "work.once");
  },
  async request(smith) {
    await smith.start("craft", "player");
    await expectCard(smith, lastCard(smith), "approval.approve");
  },
  async approval(smith) {
    await smith.succeed(await smith.start("craft"), "player");
    await expectCard(smith, lastCard(smith), "approval.approve");
  },
  async finished(smith) {
    await complete(smith, "craft");
    await expectCard(smith, lastCard(smith), "history.undo");
  },
  async prompt(smith) {
    await complete(smith, "craft");
    await smith.strain();
    const card = lastCard(smith);
    await expectCard(smith, card, "wear.ruleFail");
    await smith.failGearCheck();
    await expectSpent(smith, card);
  },
  async blow(smith) {
    await complete(smith, "craft");
    await smith.strain();
    const { prompt, ...card } = lastCard(smith);
    await expectCard(smith, { ...card, checks: [{ actor: smith.actor, owed: prompt }] }, "wear.ruleFail");
  },
  async damaged(smith) {
    await complete(smith, "craft");
    await damage(smith);
    await expectCard(smith, lastCard(smith), "rules.task.repair");
  },
  async materials(smith) {
    await smith.send("give", { material: { ruleset: "ashen-age", kind: "parts", grade: 1 }, worth: PRICE });
    await expectCard(smith, lastCard(smith), "market.title.given");
  },
  async salvage(smith) {
    await complete(smith, "craft");
    // A repriced item needs the GM. Without the stamp, this would pass for a GM's own edit, and be verified.
    const weapon = smith.weapon();
    const repriced = smith.env().system.priced(sourceOf(weapon), 2 * PRICE);
    await store.update(weapon.uuid, { ...repriced, [flagPath("stamp")]: dice.newId() });
    await smith.send("salvage", { item: sourceOf(weapon)._id, count: 1 }, "player");
    await expectCard(smith, lastCard(smith), "approval.approve");
  },
  async undone(smith) {
    const card = lastCard(smith);
    await smith.undo();
    await expectCard(smith, card, "history.undone");
    await expectCard(smith, lastCard(smith));
  },
  // These two come from a fight, and from the ledger.
  async offer(smith) {
    await complete(smith, "craft");
    const input = { item: smith.weapon().id, event: { kind: "check" } };
    await expectCard(smith, { ...lastCard(smith), offer: { kind: "wear", input } }, "work.roll");
    const offer = { kind: "reaction", input: { id: dice.newId() } };
    await expectSpent(smith, { ...lastCard(smith), offer });
  },
  question: (smith) => expectCard(smith, { ...lastCard(smith), title: text("ledger.alert"), question: true }),
};

export function cardChecks(): WorldCheck[] {
  return Object.entries(CARDS).map(([name, draw]) => ({
    name: text("check.draws", { name: text(`check.cards.${name}`) }),
    run: async (scratch) => draw(await hireSmith(scratch)),
  }));
}

export const CHAT_LOG_CHECK: WorldCheck = {
  name: text("check.names.chatLog"),
  run: () => expect(typeof valueAt(ui.chat, "isAtBottom"), "boolean"),
};
