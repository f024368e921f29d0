import { ownActors } from "../applications/kit/actors";
import { windows } from "../applications/load";
import { refuse } from "../core/refusal";
import { quoteInput } from "../domain/jobs/quote";
import { craftableFrom, isSpell } from "../domain/jobs/scroll";
import { settingsOf } from "../domain/settings/options";
import { observedActor } from "../domain/users/known-actors";
import { itemData } from "../foundry/documents";
import { started } from "../foundry/start-up";
import { say } from "../foundry/words";
import { liveEnv, me } from "../foundry/world";
import type { ItemFacts } from "../model/ports/adapter";
import { forecast, quote, type Job, type Values } from "../rules";
import { findRuleset } from "../rules/registry";
import { jobInputOf } from "./choices";
import { commandApi } from "./commands";
import { registrations } from "./register";
import type { Api, Commands, Document } from "./types";
import { condition, explained, findItem, materials, places, projects, uuidOf } from "./views";

/** The world's own house values, so that the API agrees with the dialog. */
function settingsFor(job: Job): Values | undefined {
  const ruleset = findRuleset(job?.ruleset);
  return ruleset && settingsOf(liveEnv(), ruleset);
}

function guarded<Args extends unknown[], Result>(call: (...args: Args) => Result): (...args: Args) => Result {
  return (...args) => {
    try {
      return call(...args);
    } catch (error) {
      return explained(error);
    }
  };
}

/** A command waits for the module to start. */
function later<Name extends keyof Commands>(name: Name): Commands[Name] {
  const command = commandApi[name] as (...args: unknown[]) => Promise<unknown>;
  const call = (...args: unknown[]): Promise<unknown> =>
    started()
      .then(() => command(...args))
      .catch(explained);
  return call as Commands[Name];
}

const jobFor: Api["jobFor"] = (actor, item, choices = {}) => {
  const env = liveEnv();
  const task = choices?.task === "repair" || choices?.task === "improve" ? "repair" : "craft";
  const data = item === null ? undefined : itemData(findItem(item));
  // What is no thing, such as a fist, has no price, so its job is refused when it is quoted.
  const priceless = data && { item: data, key: data.uuid, facts: { price: null } as ItemFacts };
  const source = data && (env.system.facts(data) ?? isSpell(env, data)) ? craftableFrom(env, data) : priceless;
  return quoteInput(env, me(), observedActor(env, me(), uuidOf(actor)).uuid, jobInputOf(item, task, choices), source)
    .job;
};

async function open(name: string, actor?: Document | null, item?: Document): Promise<void> {
  const all = await windows();
  const named = actor ? uuidOf(actor) : undefined;
  if (name === "overview") return all.openBoard();
  if (name === "craft") return all.openCraft({ item: uuidOf(item ?? refuse("workshop.noItem")) }, named);
  const uuid = named ?? ownActors()[0]?.value ?? refuse("craft.noCharacter");
  return name === "workshop" ? all.openWorkshop(uuid) : all.openGearCheck(uuid);
}

export const api: Api = {
  quote: (job) => quote(job, settingsFor(job)),
  forecast: (job) => forecast(job, settingsFor(job)),
  jobFor: guarded(jobFor),
  projects: guarded(projects),
  materials: guarded(materials),
  condition: guarded(condition),
  places: guarded(places),
  craft: later("craft"),
  repair: later("repair"),
  work: later("work"),
  answer: later("answer"),
  cancel: later("cancel"),
  discard: later("discard"),
  approve: later("approve"),
  undo: later("undo"),
  checkReliability: later("checkReliability"),
  salvage: later("salvage"),
  learn: later("learn"),
  savePlace: later("savePlace"),
  goTo: later("goTo"),
  gather: later("gather"),
  passDays: later("passDays"),
  commission: later("commission"),
  buy: later("buy"),
  importBlueprints: later("importBlueprints"),
  say,
  open: (name: string, actor?: Document | null, item?: Document) => open(name, actor, item).catch(explained),
  ...registrations,
};
