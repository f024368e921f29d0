import type { Json } from "../core/json";
import { valueAt } from "../core/paths";
import { refuse } from "../core/refusal";
import { uuidOf } from "../core/uuids";
import { dice } from "../foundry/dice";
import { send } from "../foundry/orders";
import { loadScript } from "../foundry/start-up";
import { reader } from "../foundry/store";
import { liveEnv, me } from "../foundry/world";
import { latestStep } from "../ledger/steps";
import type { JobInput } from "../model/records/job-input";
import { activityChanges, activityInfos } from "../queries/api/activities";
import { placeChanges, plainValues } from "../queries/api/place-input";
import { answerInput, nextWork, passDaysDefaults, projectInfo, waitsToStart } from "../queries/api/projects";
import { firstArtisan, wareToBuy } from "../queries/api/traders";
import { itemName } from "../queries/names";
import { placeInfos } from "../queries/places/info";
import { projectAsSeen } from "../queries/project/questions";
import { findItem, jobInputOf } from "./choices";
import type { Commands, Document, ProjectInfo } from "./types";

function infoOf(actor: Document, id: Json): ProjectInfo {
  return projectInfo(liveEnv(), me(), uuidOf(actor), String(id));
}

async function start(actor: Document, jobInput: JobInput): Promise<ProjectInfo> {
  return infoOf(actor, await send("start", uuidOf(actor), jobInput));
}

export const commandApi: Commands = {
  craft: (actor, item, choices) => start(actor, jobInputOf(item, "craft", choices)),
  repair: (actor, item, choices) => start(actor, jobInputOf(item, "repair", choices)),

  async work(actor, id) {
    const lead = uuidOf(actor);
    if (waitsToStart(liveEnv(), me(), lead, id)) await send("proceed", lead, { project: id });
    await send("work", lead, nextWork(liveEnv(), me(), lead, id));
    return infoOf(actor, id);
  },

  async answer(actor, id, askId, value) {
    await send("work", uuidOf(actor), answerInput(liveEnv(), me(), uuidOf(actor), id, askId, value));
    return infoOf(actor, id);
  },

  async cancel(actor, id) {
    await send("cancel", uuidOf(actor), { project: id });
  },

  async discard(actor, id) {
    await send("discard", uuidOf(actor), { project: id });
  },

  async approve(actor, id) {
    await send("approve", uuidOf(actor), projectAsSeen(liveEnv(), uuidOf(actor), id));
  },

  async undo(actor) {
    await send("undo", uuidOf(actor), { step: latestStep(reader, uuidOf(actor))?.id ?? "none" });
  },

  async checkReliability(item) {
    const { actor, source } = findItem(item);
    const result = await send(
      "wear",
      actor ?? refuse("workshop.notOwned"),
      { item: source._id, event: { kind: "check" }, byHand: true },
      dice.newId(),
    );
    return { passed: result === null ? null : valueAt(result, "passed") === true };
  },

  async salvage(item, count = 1) {
    const { actor, source } = findItem(item);
    await send("salvage", actor ?? refuse("workshop.notOwned"), { item: source._id, count });
  },

  async learn(actor, item) {
    const carried = findItem(item);
    if (carried.actor !== uuidOf(actor)) refuse("formula.notCarried", { name: itemName(liveEnv(), carried) });
    await send("learn", carried.actor, { item: carried.source._id });
  },

  async savePlace(place) {
    if (!me().isGM) refuse("workshop.gmOnly");
    const id = await send("savePlace", null, await placeChanges(liveEnv(), place));
    return placeInfos(liveEnv(), me()).find((saved) => saved.id === id) ?? refuse("places.noPlace");
  },

  async goTo(place) {
    await send("goTo", null, { place });
  },

  async gather(actor, source, choices) {
    const { attempts: count = 1, with: others = [], toStash } = choices ?? {};
    const crew = others.map((other) => ({ uuid: uuidOf(other) }));
    const id = await send("gather", uuidOf(actor), {
      source: uuidOf(source),
      until: { kind: "attempts", count },
      crew,
      toStash,
    });
    return infoOf(actor, id);
  },

  async passDays(days, options) {
    const usual = passDaysDefaults(liveEnv());
    const { actors = usual.actors, clock = usual.clock } = options ?? {};
    await send("passDays", null, { days, actors: actors.map(uuidOf), clock });
  },

  async saveActivity(given) {
    if (!me().isGM) refuse("workshop.gmOnly");
    const id = await send("saveActivity", null, { activity: await activityChanges(liveEnv(), given) });
    return (
      activityInfos(liveEnv(), me()).find((saved) => saved.id === id) ?? refuse("activity.none", { id: String(id) })
    );
  },

  async startActivity(actor, activity, choices) {
    const { skill, option = skill, question, ...rest } = choices ?? {};
    const { days, ...given } = plainValues(rest, Object.keys(rest));
    return infoOf(actor, await send("startActivity", uuidOf(actor), { activity, option, question, days, given }));
  },

  async commission(actor, item, choices) {
    const { artisan = firstArtisan(liveEnv()), ...rest } = choices ?? {};
    const jobInput = jobInputOf(item, rest.task === "repair" ? "repair" : "craft", rest);
    return infoOf(actor, await send("commission", uuidOf(actor), { ...jobInput, artisan }));
  },

  async buy(actor, item, options) {
    const { quantity: count = 1, merchant } = options ?? {};
    const ware = await wareToBuy(liveEnv(), uuidOf(actor), uuidOf(item), count, merchant && uuidOf(merchant));
    await send("buyFromMerchant", uuidOf(actor), { ware, count });
  },

  async importBlueprints(given, options) {
    const { importGiven } = await loadScript(import("../applications/blueprints/importing"));
    return importGiven(given, options?.create === true);
  },
};
