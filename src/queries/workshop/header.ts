import { text, type Text } from "../../core/text";
import { money } from "../../domain/inventory/coin";
import { wealthOf } from "../../domain/inventory/purse";
import { placeHere, storedHere } from "../../domain/settings/places";
import { wearRuleset } from "../../domain/settings/wear";
import { ownedActor } from "../../domain/users/known-actors";
import type { Reader } from "../../ledger/store";
import { actorOf, mustBeItself, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { fatigueOf } from "../../model/records/crafter";
import { actorFaults } from "../faults";
import { button, commandButton, present, type Button, type ButtonBar } from "../kit/buttons";
import { select, type Control } from "../kit/form";
import type { Chip, Notice } from "../kit/widgets";
import { freeDays } from "../project/downtime";
import { interruptedSteps } from "../project/notices";

export interface HeaderView extends ButtonBar {
  name: string;
  img: string;
  /** Absent when the user has no other character. */
  picker?: Control;
  chips: Chip[];
}

export const CHARACTER_PICKER = "character";

function headerView(env: Env, user: UserData, actor: string): HeaderView {
  const holder = actorOf(env, actor);
  const fatigue = fatigueOf(holder);
  const tire = (key: string, icon: string, level: "exhausted" | null): Button =>
    commandButton(text(key), { type: "setFatigue", actor, input: { level } }, { icon });
  const free = freeDays(env, actor);
  const own = env.world.characters().filter((uuid) => env.world.owns(user.id, uuid));
  const choices = own.includes(actor) ? own : [actor, ...own];
  const options = choices.map((value) => ({ value, label: actorOf(env, value).name }));
  return {
    name: holder.name,
    img: holder.img,
    picker: options.length > 1 ? select(CHARACTER_PICKER, text("craft.character"), options, actor) : undefined,
    chips: present<Chip>(
      fatigue && { label: text(`fatigue.${fatigue}`), tone: "bad" },
      storedHere(env) && { icon: "location-dot", label: placeHere(env).name },
      free && { icon: "hourglass-half", label: free },
      { icon: "coins", label: money(env, wealthOf(env, actor)) },
    ),
    buttons: present(fatigue && tire("fatigue.rest", "bed", null)),
    more: present(
      fatigue === "fatigued" && tire("fatigue.adventure", "person-hiking", "exhausted"),
      button(text("overview.title"), "openBoard", {}, { icon: "clipboard-list" }),
      user.isGM && button(text("places.title"), "openPlaces", {}, { icon: "map-location-dot" }),
      wearRuleset(env) && button(text("wear.gearCheck"), "openGearCheck", { actor }, { icon: "crosshairs" }),
    ),
  };
}

/** What the Workshop shows around every tab. */
export function frameView(
  env: Env,
  reader: Reader,
  user: UserData,
  actor: string,
): { header: HeaderView; problems: Text[]; notices: Notice[] } {
  const holder = ownedActor(env, user, actor);
  mustBeItself(env, actor);
  return {
    header: headerView(env, user, actor),
    problems: actorFaults(env, reader, holder),
    notices: interruptedSteps(env, reader, user, actor),
  };
}
