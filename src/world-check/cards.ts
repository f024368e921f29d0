import { cardElement } from "../chat/card";
import { text } from "../core/text";
import { expect, present, type WorldCheck } from "../foundry/checks/check";
import { complete, damage, hireSmith, type Smith } from "../foundry/checks/smith";
import { dice } from "../foundry/dice";
import { say, t } from "../foundry/words";
import type { Card } from "../model/records/card";

const lastCard = ({ cards }: Smith): Card => present(cards.at(-1), "card");

/** Draws a card outside the chat log. It must show its title, and the words under each of `keys`. */
async function expectCard(smith: Smith, card: Card, ...keys: string[]): Promise<void> {
  const { textContent } = await cardElement(smith.env(), card, { id: dice.newId(), author: game.user });
  const missing = [say(card.title), ...keys.map((key) => t(key))].filter((words) => !textContent?.includes(words));
  expect({ missing }, { missing: [] });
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
    const { prompt, ...card } = lastCard(smith);
    await expectCard(smith, lastCard(smith), "wear.ruleFail");
    await expectCard(smith, { ...card, checks: [{ actor: smith.actor, owed: prompt }] }, "wear.ruleFail");
  },
  async damaged(smith) {
    await complete(smith, "craft");
    await damage(smith);
    await expectCard(smith, lastCard(smith), "rules.task.repair");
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
    await expectCard(smith, { ...lastCard(smith), offer: { kind: "wear", input } });
    const offer = { kind: "reaction", input: { id: dice.newId() } };
    await expectCard(smith, { ...lastCard(smith), offer }, "wear.offer.over");
  },
  question: (smith) => expectCard(smith, { ...lastCard(smith), title: text("ledger.alert"), question: true }),
};

export function cardChecks(): WorldCheck[] {
  return Object.entries(CARDS).map(([name, draw]) => ({
    name: text("check.draws", { name: text(`check.cards.${name}`) }),
    run: async (scratch) => draw(await hireSmith(scratch)),
  }));
}
