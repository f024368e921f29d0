import { catalogueItems } from "../../foundry/catalogue";
import { me } from "../../foundry/world";
import { say, t } from "../../foundry/words";
import { stringAt } from "../../ledger/paths";
import { text } from "../../rules/text";
import { catalogueOf, filtered, prospector, type Entry, type Prospect } from "../../workshop/blueprints/catalogue";
import { optionsOf } from "../../workshop/options";
import { openCraft } from "../craft/dialog";
import { watchWorld } from "../kit/changes";
import { field, Form } from "../kit/form";
import type { Content, Window } from "../kit/panel";
import { quoteSummary } from "../project/figures";

const PAGE = 40;
/** How long one drawing may spend on "can make now" before it shows what it has and goes on. */
const SLICE_MS = 25;

const CATEGORIES = ["weapon", "armor", "consumable", "gear", "hull", "accessory"];
const RARITIES = ["common", "uncommon", "rare", "very-rare"];

/** Goes up whenever the world changes, so that a list is built once and not at each keystroke. */
let edition = 0;
watchWorld(() => edition++);

export function catalogueTab(window: Window, actor: string): Content {
  let shown = PAGE;
  const form = new Form(() => {
    shown = PAGE;
    window.refresh();
  });
  const optionsFor = (values: string[]) => ({
    options: values.map((value) => ({ value, label: text(`catalogue.kinds.${value}`) })),
  });
  const fields = [
    field("search", "catalogue.search", "text", ""),
    field("category", "catalogue.category", "select", null, optionsFor(CATEGORIES)),
    field("rarity", "catalogue.rarity", "select", null, optionsFor(RARITIES)),
    field("ready", "catalogue.ready", "boolean", false),
  ];
  let list:
    { edition: number; entries: Entry[]; prospect(entry: Entry): Prospect; known: Map<Entry, Prospect> } | undefined;

  return async (view, env) => {
    if (list?.edition !== edition) {
      const now = edition;
      const entries = catalogueOf(env, me(), actor, await catalogueItems(env, optionsOf(env).packs));
      list = { edition: now, entries, prospect: prospector(env, me(), actor), known: new Map() };
    }
    const { entries, prospect, known } = list;
    const raw = (name: string): string => form.raw(name) ?? "";
    const matches = filtered(entries, { search: raw("search"), category: raw("category"), rarity: raw("rarity") });
    const rows: (Entry & Prospect)[] = [];
    const deadline = performance.now() + SLICE_MS;
    let looked = 0;
    for (const entry of matches) {
      if (rows.length === shown || (raw("ready") === "yes" && !known.has(entry) && performance.now() > deadline)) break;
      const found = known.get(entry) ?? prospect(entry);
      known.set(entry, found);
      if (found.ready || raw("ready") !== "yes") rows.push({ ...entry, ...found });
      looked++;
    }
    const searching = looked < matches.length && rows.length < shown;
    if (searching) setTimeout(window.refresh);
    const more = (): void => {
      shown += PAGE;
      window.refresh();
    };
    return {
      controls: form.controls(view, fields),
      count: t(searching ? "catalogue.searching" : "catalogue.count", { count: rows.length, total: matches.length }),
      empty: !searching && !rows.length && t(entries.length ? "catalogue.noMatch" : "catalogue.empty"),
      rows: rows.map(({ item, quote, ready }) => ({
        key: item.uuid,
        name: item.source.name,
        img: stringAt(item.source, "img"),
        detail: quote ? say(quoteSummary(quote)) : t("catalogue.unmet"),
        badge: ready && t("catalogue.ready"),
        buttons: [
          view.button(text("rules.task.craft"), () => openCraft({ item: item.uuid }, actor), {
            about: item.source.name,
          }),
        ],
      })),
      buttons: looked < matches.length && !searching && [view.button(text("catalogue.more"), more)],
    };
  };
}
