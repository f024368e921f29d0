import { stringAt } from "../../core/paths";
import { text } from "../../core/text";
import { optionsOf } from "../../domain/settings/options";
import { catalogueItems } from "../../foundry/catalogue";
import { onSettingsChange } from "../../foundry/settings";
import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import { catalogueOf, filtered, type Entry } from "../../queries/catalogue";
import { prospector, type Prospect } from "../../queries/prospects";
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

/** These go up when the list, or what can be made, may have changed. A keystroke changes neither. */
const editions = { listed: 0, world: 0 };
watchWorld(() => editions.world++);
onSettingsChange(() => editions.listed++);
for (const hook of ["createItem", "updateItem", "deleteItem"] as const)
  Hooks.on(hook, ({ parent }: FoundryItem) => void (parent ?? editions.listed++));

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
  let list: { edition: number; entries: Entry[] } | undefined;
  let survey: { edition: number; prospect(entry: Entry): Prospect; known: WeakMap<Entry, Prospect> } | undefined;

  return async (view, env) => {
    const { listed, world } = editions;
    if (list?.edition !== listed) {
      list = {
        edition: listed,
        entries: catalogueOf(env, me(), actor, await catalogueItems(env, optionsOf(env).packs)),
      };
    }
    if (survey?.edition !== world)
      survey = { edition: world, prospect: prospector(env, me(), actor), known: new WeakMap() };
    const { entries, prospect, known } = { ...list, ...survey };
    const raw = (name: string): string => form.raw(name) ?? "";
    const matches = filtered(entries, { search: raw("search"), kind: raw("category"), rarity: raw("rarity") });
    const rows: (Entry & Prospect)[] = [];
    const deadline = performance.now() + SLICE_MS;
    let looked = 0;
    for (const entry of matches) {
      if (rows.length === shown || (raw("ready") === "yes" && !known.has(entry) && performance.now() > deadline)) break;
      const found = known.get(entry) ?? prospect(entry);
      known.set(entry, found);
      if (found.reach === "ready" || raw("ready") !== "yes") rows.push({ ...entry, ...found });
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
      rows: rows.map(({ item, quote, reach }) => ({
        key: item.uuid,
        name: item.source.name,
        img: stringAt(item.source, "img"),
        detail: quote ? say(quoteSummary(quote)) : t("catalogue.unmet"),
        badge: reach === "ready" && t("catalogue.ready"),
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
