import type { Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import { text, type Value } from "../../core/text";
import { isEquipped } from "../../domain/items/plain";
import { placeFaults } from "../../domain/places/faults";
import { pileOf } from "../../domain/places/item-piles";
import { usesLeft } from "../../domain/places/uses";
import { waresOf } from "../../domain/places/wares";
import { placeFields } from "../../domain/settings/places";
import type { Viewer } from "../../domain/users/secret";
import type { Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import type { Place } from "../../model/records/place";
import { usesStatus } from "../gather/sources";
import { button, commandButton, present, submitButton, type Button } from "../kit/buttons";
import { controlsFor, select, type Control, type Option } from "../kit/form";
import type { Empty, Notice, Row } from "../kit/widgets";
import { rulesetsInUse } from "../settings/general";
import { editableSource } from "./list";
import {
  placeOwnFields,
  rulesPrefix,
  TRADER_FIELDS,
  traderKey,
  traderPrefix,
  type PlaceEdits,
  type TraderList,
} from "./place-edits";

export const ADD_MERCHANT = "addMerchant";

interface TraderView {
  id: string;
  img?: string;
  name?: string;
  note?: Value;
  controls: Control[];
  remove: Button;
  /** What a merchant has for sale. */
  stock: Notice[];
}

export interface PlaceView {
  /** Only the open tab's is there. */
  market?: { controls: Control[]; groups: { heading: Value; controls: Control[] }[] };
  sources?: { rows: Row[]; empty?: Empty; buttons: Button[] };
  traders?: { merchants: TraderView[]; addMerchant: Control; artisans: TraderView[]; addArtisan: Button };
  notices: Notice[];
  problems: Value[];
  buttons: Button[];
}

function marketTab(env: Env, edits: PlaceEdits): PlaceView["market"] {
  const { typed } = edits;
  const place = edits.saved(env);
  const current = { name: place.name, hidden: place.hidden, scene: place.scene?.id ?? null };
  const groups = rulesetsInUse(env, {})
    .filter((ruleset) => placeFields(ruleset).length)
    .map((ruleset) => ({
      heading: ruleset.name,
      controls: controlsFor(env, placeFields(ruleset), {
        typed,
        current: place.rules[ruleset.id],
        prefix: rulesPrefix(ruleset),
      }),
    }));
  return { controls: controlsFor(env, placeOwnFields(env, place), { typed, current }), groups };
}

function sourcesTab(env: Env, { id: place, sources }: Place): PlaceView["sources"] {
  const rows = sources.map((source): Row => {
    const order = { type: "refillSource", actor: null, input: { source: source.id } } as const;
    const isSpent = source.uses !== null && usesLeft(env, source) < source.uses;
    const more = present(
      isSpent && commandButton(text("places.refill"), order, { icon: "rotate-right", about: source.name }),
    );
    return { ...editableSource(env, source, { place, id: source.id }), ...usesStatus(env, source), more };
  });
  return {
    rows,
    empty: rows.length ? undefined : { icon: "leaf", line: text("places.noSources") },
    buttons: [button(text("places.addSource"), "editSource", { place }, { icon: "plus" })],
  };
}

function stockOf(env: Env, { uuid, name, items }: ActorData): Notice {
  const count = waresOf(env, { actor: uuid, name, markup: 0, endless: false }, "").length;
  const equipped = items.filter((item) => env.system.facts(item) && isEquipped(env, item)).length;
  const unequip = commandButton(text("wares.unequip"), { type: "unequipAll", actor: uuid, input: {} }, { about: name });
  return {
    line: {
      sentences: present(text("wares.forSale", { count }), equipped > 0 && text("wares.equipped", { count: equipped })),
    },
    buttons: present(equipped > 0 && unequip),
  };
}

function traderView(env: Env, edits: PlaceEdits, list: TraderList, trader: Values): TraderView {
  const id = traderKey(trader);
  const actor = env.world.actor(String(trader.actor));
  const name = list === "merchants" ? (actor?.name ?? String(trader.name)) : undefined;
  const isPile = list === "merchants" && actor && pileOf(actor) !== undefined;
  const form = { typed: edits.typed, current: trader, prefix: traderPrefix(list, trader) };
  const [note] = present(isPile && text("places.itemPiles"), trader.house === true && text("form.house"));
  return {
    id,
    img: actor?.img,
    name,
    note,
    stock: list === "merchants" && actor ? [stockOf(env, actor)] : [],
    controls: isPile ? [] : controlsFor(env, TRADER_FIELDS[list], form),
    remove: button(
      text("blueprint.remove"),
      "removeTrader",
      { list, id },
      { icon: "xmark", look: "icon", about: name ?? String(trader.name) },
    ),
  };
}

function tradersTab(env: Env, edits: PlaceEdits, actors: Option[]): PlaceView["traders"] {
  const merchants = edits.traders(env, "merchants");
  const others = actors.filter(({ value }) => !merchants.some(({ actor }) => actor === value));
  return {
    merchants: merchants.map((merchant) => traderView(env, edits, "merchants", merchant)),
    addMerchant: select(
      ADD_MERCHANT,
      text("places.addMerchant"),
      [{ value: "", label: text("places.addMerchant") }, ...others],
      "",
    ),
    artisans: edits.traders(env, "artisans").map((artisan) => traderView(env, edits, "artisans", artisan)),
    addArtisan: button(text("places.addArtisan"), "addArtisan", {}, { icon: "plus" }),
  };
}

export function placeView(env: Env, user: Viewer, edits: PlaceEdits, tab: string, actors: Option[]): PlaceView {
  if (!user.isGM) refuse("workshop.gmOnly");
  const place = edits.saved(env);
  const { problems } = edits.read(env);
  return {
    ...(tab === "market" && { market: marketTab(env, edits) }),
    ...(tab === "sources" && { sources: sourcesTab(env, place) }),
    ...(tab === "traders" && { traders: tradersTab(env, edits, actors) }),
    notices: placeFaults(env, place).map((line, index) => ({ id: String(index), line, tone: "bad" })),
    problems,
    buttons: [submitButton(text("form.save"), { icon: "floppy-disk", disabled: problems.length > 0 })],
  };
}
