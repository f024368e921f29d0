import { isRecord } from "../../core/json";
import { valueAt } from "../../core/paths";
import { coinOf } from "../../domain/inventory/coin";
import { wealthOf } from "../../domain/inventory/purse";
import { faceOf } from "../../domain/items/marks";
import { sectionToStore } from "../../domain/settings/configure";
import { findDocument, itemData } from "../../foundry/documents";
import { say, sayMoney, t } from "../../foundry/words";
import type { ConfigField } from "../../model/ports/adapter";
import type { Env } from "../../model/ports/env";
import { adapterFor } from "../../systems";
import { playedActors } from "../kit/actors";
import { picker } from "../kit/form";
import type { Content, Window } from "../kit/panel";
import { saidOf, type SectionEditor } from "./section";

const MOST_PATHS = 400;

/** The paths of the plain values in a document's data, for the GM to pick from. */
function leaves(value: unknown, path: string): string[] {
  if (isRecord(value)) return Object.entries(value).flatMap(([key, inner]) => leaves(inner, `${path}.${key}`));
  if (typeof value === "string") return value.length < 60 ? [path] : [];
  return typeof value === "number" || typeof value === "boolean" ? [path] : [];
}

/** How an item and an actor are read, in words. */
export function readings(env: Env, itemUuid: string, actorUuid: string): string[] {
  const { system, world } = env;
  const document = findDocument(itemUuid);
  const item = document && itemData(document as FoundryItem);
  const facts = item && system.facts(item);
  const actor = world.actor(actorUuid);
  const cash = (amount: number): string => sayMoney(amount, system.currency());
  const lines: string[] = [];
  if (item && facts) {
    const price = facts.price === null ? say(facts.priceProblem ?? t("settings.noPrice")) : cash(facts.price);
    const kinds = {
      list: [
        t(`catalogue.kinds.${facts.category}`),
        t(`catalogue.kinds.${facts.rarity}`),
        facts.size ?? [],
        facts.ml ? t("settings.ml", { ml: facts.ml }) : [],
      ].flat(),
    };
    lines.push(t("settings.itemReads", { name: faceOf(env, item).name, price, count: facts.quantity, kinds }));
    if (facts.bundle)
      lines.push(t("settings.bundleReads", { price: cash(facts.bundle.price), count: facts.bundle.size }));
    if (facts.money) lines.push(t("settings.coinReads"));
    if (facts.disguise) lines.push(t("settings.disguiseReads"));
  }
  if (actor) {
    const { name, modifier } = system.talentFor(actor, item);
    lines.push(
      t("settings.actorReads", {
        name: actor.name,
        wealth: cash(wealthOf(env, actorUuid) * coinOf(env)),
        skill: name,
        modifier: { signed: modifier },
      }),
    );
  }
  return lines.length ? lines : [t("settings.nothingToRead")];
}

export function samples({ world, system }: Env): { item: string; actor: string } {
  const items = world.worldItems().filter((item) => system.facts(item));
  const actor = playedActors().find(({ value }) => value !== system.party?.())?.value ?? game.actors.contents[0]?.uuid;
  return { item: (items.find((item) => system.facts(item)?.price) ?? items[0])?.uuid ?? "", actor: actor ?? "" };
}

/** The adapter's own settings, with a preview of an item and an actor read by them before they are saved. */
export function systemPage(window: Window, editor: SectionEditor): Content {
  const chosen: Partial<Record<"item" | "actor", string>> = {};
  const choose = (kind: "item" | "actor") => (uuid: string) => {
    chosen[kind] = uuid;
    window.refresh();
  };
  return async (view, env) => {
    const { item, actor } = { ...samples(env), ...chosen };
    const values = await sectionToStore(env, editor.section, editor.draft(env).changes);
    const warnings = (await env.system.configWarnings?.(values)) ?? [];
    const fields: ConfigField[] = env.system.configFields?.() ?? [];
    const paths = (uuid: string): string[] =>
      leaves(valueAt(findDocument(uuid)?._source, "system"), "system").slice(0, MOST_PATHS);
    const suggestions = { item: paths(item), actor: paths(actor) };
    const listed = (documents: FoundryDocument[], uuid: string) =>
      [...new Set([findDocument(uuid) ?? [], documents.slice(0, MOST_PATHS)].flat())].map((document) => ({
        value: document.uuid,
        label: document.name ?? "",
      }));
    const controls = editor.controls(view, env).map((control, place) => {
      const field = fields[place]!;
      const warning = control.problem ? undefined : saidOf(field, warnings);
      return { ...control, warning, suggestions: field.path && suggestions[field.path] };
    });
    return {
      preview: {
        drop: view.drop(
          (uuid, type) => (type === "Actor" || type === "Item") && choose(type === "Actor" ? "actor" : "item")(uuid),
        ),
        controls: [
          picker(view, "sampleItem", t("wear.item"), listed(game.items.contents, item), item, choose("item")),
          picker(
            view,
            "sampleActor",
            t("craft.character"),
            listed(game.actors.contents, actor),
            actor,
            choose("actor"),
          ),
        ],
        lines: readings({ ...env, system: adapterFor(env.system.id, () => values) }, item, actor),
      },
      groups: fields.length ? [{ heading: game.system.title, controls }] : [],
    };
  };
}
