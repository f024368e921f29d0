import { sceneControls } from "./scene-controls";
import type { HostActor } from "../../client/actors";
import type { HostItem } from "../../client/items";
import type { HostToken } from "../../client/scenes";
import { capitalize } from "../../common/data";
import type { AttackOptions } from "../../systems/system";
import { button, field, h, options, redraw, type Child } from "../dom";
import { onWrites, tab } from "../tab";

const tokens = (): HostToken[] => tab.client.scenes.contents.flatMap((scene) => scene.tokens.contents);
const checkbox = (label: string, input: HTMLElement) => h("label", { class: "checkbox" }, input, label);

/** Everyone with a token, then those without, such as imported characters. */
function fighters(): { name: string; actor: HostActor }[] {
  const placed = tokens().flatMap(({ name, actor }) => (actor ? [{ name, actor }] : []));
  const others = tab.client.actors.filter(
    ({ id, type, visible }) => visible && type === "character" && !placed.some(({ actor }) => actor.id === id),
  );
  return [...placed, ...others.map((actor) => ({ name: actor.name, actor }))];
}

async function startCombat(): Promise<void> {
  const { client, globals } = tab;
  const combatants = tokens().map(({ id, actorId, parent }) => ({
    _id: id,
    tokenId: id,
    sceneId: parent?.id,
    actorId,
  }));
  const place = { documentName: "Combat", parent: null, pack: null } as const;
  if (!globals.game.combat) await client.writer.create(place, [{ combatants }], {});
  await globals.game.combat?.startCombat();
}

function tracker(): Child[] {
  const { combat, user } = tab.globals.game;
  const status = h("h2", {}, combat?.started ? `Round ${combat.round}` : "No combat under way");
  if (!user.isGM) return [status];
  if (!combat?.started) return [status, button("Start combat", startCombat)];
  const controls = [button("Next round", () => combat.nextRound()), button("End combat", () => combat.delete())];
  return [status, h("div", { class: "host-row" }, ...controls)];
}

function latestDamage() {
  const message = tab.client.messages.contents.findLast(({ flavor }) => /(Damage|Healing)( Roll)?$/.test(flavor));
  if (!message) throw new Error("Roll damage first.");
  return message;
}

export function combatPanel(): HTMLElement[] {
  const { system, user } = tab.client;
  const { actions, damageTypes } = system;
  const status = h("div", { class: "host-stack" });
  const attacker = h("select", { change: draw });
  const item = h("select");
  const thrown = h("input", { type: "checkbox" });
  const targets = h("div", { class: "host-targets" });
  const amount = h("input", { type: "number", value: 5, min: 0 });
  const type = h("select", {}, ...options(damageTypes.map((key) => [key, capitalize(key)])));

  const actorAt = (uuid: string) => tab.client.find(uuid) as HostActor | null;
  const marked = () => [...targets.querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value);
  const targeted = () => marked().flatMap((uuid) => actorAt(uuid) ?? []);

  function refill(list: HTMLSelectElement, choices: [string, string][], usual = ""): void {
    const kept = [list.value, usual].find((wanted) => choices.some(([value]) => value === wanted));
    redraw(list, ...options(choices));
    list.value = kept ?? choices[0]?.[0] ?? "";
  }

  function draw(): void {
    redraw(status, ...tracker());
    const own = fighters().filter(({ actor }) => actor.isOwner);
    refill(
      attacker,
      own.map(({ name, actor }) => [actor.uuid, name]),
      user.character?.uuid,
    );
    const things = actorAt(attacker.value)?.items.filter(({ system }) => "quantity" in system) ?? [];
    refill(
      item,
      things.map(({ id, name }) => [id, name]),
    );
    const before = marked();
    const boxes = fighters().map(({ name, actor }) =>
      checkbox(name, h("input", { type: "checkbox", value: actor.uuid })),
    );
    redraw(targets, ...boxes);
    for (const box of targets.querySelectorAll("input")) box.checked = before.includes(box.value);
  }

  function withItem(label: string, action: (item: HostItem, options: AttackOptions) => unknown): HTMLElement {
    return button(label, () => {
      const chosen = actorAt(attacker.value)?.items.get(item.value);
      if (!chosen) throw new Error("Choose an attacker and an item.");
      return action(chosen, { targets: targeted(), thrown: thrown.checked });
    });
  }

  function victims(): HostActor[] {
    if (!marked().length) throw new Error("Mark a target first.");
    if (targeted().some((actor) => !actor.isOwner)) throw new Error("Only a target's owner or a GM can apply damage.");
    return targeted();
  }

  onWrites(["Actor", "Item", "Token", "Combat"], draw);
  draw();
  const row = (...children: Child[]) => h("div", { class: "host-row" }, ...children);
  const typed = () => ({ amount: Number(amount.value), type: type.value });
  return [
    status,
    field("Attacker", attacker),
    field("Item", item),
    checkbox("Thrown", thrown),
    h("fieldset", {}, h("legend", {}, "Targets"), targets),
    row(
      withItem("Use", (...given) => actions.use(...given)),
      withItem("Attack", (...given) => actions.attack(...given)),
    ),
    row(
      withItem("Roll damage", (...given) => actions.rollDamage(...given)),
      button("Apply damage", () => actions.applyDamage(victims(), latestDamage())),
    ),
    row(system.id === "dnd5e" && withItem("Hit with midi-qol", (chosen) => tab.actions.midiDamage(chosen, targeted()))),
    row(field("Amount", amount), field("Type", type)),
    button("Apply amount", () => actions.applyDamage(victims(), typed())),
  ];
}

function pieceFor(token: HostToken): HTMLElement {
  const isSelected = () => tab.client.canvas.tokens.controlled.includes(token.object);
  const toggle = () => {
    tab.actions.controlToken(isSelected() ? null : token);
    for (const other of piece.parentElement?.children ?? [])
      other.ariaPressed = String(other === piece && isSelected());
  };
  const attributes = {
    class: "host-token",
    "aria-label": `Token: ${token.name}`,
    "aria-pressed": String(isSelected()),
    "data-uuid": token.uuid,
    disabled: !token.isOwner,
    dblclick: () => token.actor?.sheet?.render(true),
  };
  const label = token.hidden ? `${token.name} (hidden)` : token.name;
  const piece: HTMLElement = button(label, toggle, attributes, h("img", { src: token.actor?.img, alt: "" }));
  return piece;
}

/** In place of the canvas: tokens to select, and to open with a double click. */
export function scenePanel(): HTMLElement {
  const { user, canvas } = tab.client;
  const pieces = h("div", { class: "host-tokens" });
  const shown = () => tokens().filter(({ hidden }) => user.isGM || !hidden);
  const draw = () => redraw(pieces, ...shown().map(pieceFor));

  async function toggleHidden(): Promise<void> {
    const token = canvas.tokens.controlled[0]?.document;
    if (!token) throw new Error("Select a token first.");
    await token.update({ hidden: !token.hidden });
  }

  onWrites(["Token"], draw);
  draw();
  return h(
    "main",
    { id: "board" },
    sceneControls(),
    h("h2", {}, tab.client.scenes.contents[0]?.name),
    pieces,
    user.isGM && h("div", { class: "host-row host-tools" }, button("Hide or show the token", toggleHidden)),
    h(
      "p",
      { class: "hint" },
      "Press K or the toolbox for the Workshop, or right-click an actor or an item on the left.",
    ),
  );
}
