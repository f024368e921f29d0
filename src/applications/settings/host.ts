import type { Values } from "../../core/json";
import { notify } from "../../foundry/chat";
import { dice } from "../../foundry/dice";
import { itemPacks } from "../../foundry/packs";
import { sayMoney, t } from "../../foundry/words";
import type { Env } from "../../model/ports/env";
import type { Typed } from "../../queries/kit/form";
import { formulaTester, typedDrafts, type SettingsForm, type SettingsHost } from "../../queries/settings/sections";
import { adapterFor } from "../../systems";
import { act } from "../kit/act";
import { knownActors } from "../kit/actors";
import { addStarterPlaces } from "../places/actions";

const canRoll = formulaTester(dice);

export function settingsForm(env: Env, typed: Typed): SettingsForm {
  const playedFirst = game.actors.contents.toSorted((a, b) => Number(b.hasPlayerOwner) - Number(a.hasPlayerOwner));
  const host: SettingsHost = {
    systemTitle: game.system.title,
    packs: itemPacks().map(({ collection, title }) => ({ value: collection, label: title })),
    knownActors: knownActors(),
    actors: playedFirst.map(({ uuid, name, _source, system }) => ({ uuid, name, source: _source, prepared: system })),
    adapterWith: (config) => adapterFor(env.system.id, () => config),
    sayMoney,
    canRoll,
  };
  return { env, host, typed };
}

/** Saves all that was typed as one command, with `more` for the world's options. False when it was not saved. */
export async function saveSettings(form: SettingsForm, more?: Values): Promise<boolean> {
  const drafts = await typedDrafts(form);
  if (drafts.some(({ problems }) => problems.length)) return false;
  const sections = Object.fromEntries(drafts.map(({ section, changes }) => [section, changes]));
  if (more) sections.world = { ...sections.world, ...more };
  return (await act("configure", null, sections)) !== undefined;
}

export async function addStarters(rulesets: string[]): Promise<void> {
  const count = await act("addStarters", null, { rulesets });
  if (count) notify("info", t("workshop.startersAdded", { count: Number(count) }));
  await addStarterPlaces();
}
