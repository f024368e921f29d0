import { ownActors } from "../applications/kit/actors";
import { windows } from "../applications/load";
import { refuse, Refused } from "../core/refusal";
import { uuidOf } from "../core/uuids";
import { started } from "../foundry/start-up";
import { say } from "../foundry/words";
import { liveEnv, me } from "../foundry/world";
import { activityInfos } from "../queries/api/activities";
import { conditionInfo, materialInfos } from "../queries/api/items";
import { jobFromInput, settingsFor } from "../queries/api/jobs";
import { projectInfos } from "../queries/api/projects";
import { reasonsFor } from "../queries/names";
import { placeInfos } from "../queries/places/info";
import { forecast, quote } from "../rules";
import { findItem, jobInputOf } from "./choices";
import { commandApi } from "./commands";
import { registrations } from "./register";
import type { Api, Commands, Document } from "./types";

/** For callers of the API: an error whose message names every cause, and whose `reasons` keeps their keys. */
function explained(error: unknown): never {
  if (!(error instanceof Refused)) throw error;
  const reasons = reasonsFor(me(), error);
  throw Object.assign(new Error(say({ sentences: reasons })), { reasons });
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
  const task = choices?.task === "repair" || choices?.task === "improve" ? "repair" : "craft";
  const data = item === null ? undefined : findItem(item);
  return jobFromInput(liveEnv(), me(), uuidOf(actor), jobInputOf(item, task, choices), data);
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
  quote: (job) => quote(job, settingsFor(liveEnv(), job)),
  forecast: (job) => forecast(job, settingsFor(liveEnv(), job)),
  jobFor: guarded(jobFor),
  projects: guarded((actor) => projectInfos(liveEnv(), me(), uuidOf(actor))),
  materials: guarded((actor) => materialInfos(liveEnv(), me(), uuidOf(actor))),
  condition: guarded((item) => conditionInfo(liveEnv(), findItem(item))),
  places: guarded(() => placeInfos(liveEnv(), me())),
  activities: guarded(() => activityInfos(liveEnv(), me())),
  saveActivity: later("saveActivity"),
  startActivity: later("startActivity"),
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
