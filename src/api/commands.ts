import { valueAt } from "../core/paths";
import { refuse, refuseAs } from "../core/refusal";
import { faceOf } from "../domain/items/marks";
import { partyOf } from "../domain/passing-days/party";
import { loadWares, marketAt, waresLike } from "../domain/places/wares";
import { isReadyToStart } from "../domain/projects/begin";
import { projectSeenBy, type SeenProject } from "../domain/projects/known-projects";
import { asksOf, fingerprintOf, memberAt, projectOf, tokenOf } from "../domain/projects/read";
import { optionsOf } from "../domain/settings/options";
import { findPlace, placeHere } from "../domain/settings/places";
import { mustKnowOf, observedActor } from "../domain/users/known-actors";
import { dice } from "../foundry/dice";
import { itemData } from "../foundry/documents";
import { send } from "../foundry/orders";
import { loadScript } from "../foundry/start-up";
import { reader } from "../foundry/store";
import { liveEnv, me } from "../foundry/world";
import { latestStep } from "../ledger/steps";
import { actorOf } from "../model/ports/env";
import type { JobInput } from "../model/records/job-input";
import { projectsOf } from "../model/records/project-list";
import { placeInfo } from "../queries/places/info";
import { jobInputOf } from "./choices";
import { placeChanges } from "./place-input";
import type { Commands, Document, ProjectInfo } from "./types";
import { findItem, projectInfo, uuidOf } from "./views";

/** The project as the user may see it. One that they may not is refused like one that does not exist. */
function seenProject(actor: Document, id: string): SeenProject {
  const [env, lead] = [liveEnv(), uuidOf(actor)];
  const project = projectsOf(actorOf(env, lead)).find((found) => found.id === id);
  const seen = project && projectSeenBy(env, me(), lead, project);
  if (seen) return seen;
  // A project that cannot be read has a refusal of its own.
  if (!project) projectOf(observedActor(env, me(), lead), id);
  mustKnowOf(env, me(), lead);
  return refuse("workshop.noProject");
}

async function start(actor: Document, jobInput: JobInput): Promise<ProjectInfo> {
  return projectInfo(seenProject(actor, String(await send("start", uuidOf(actor), jobInput))));
}

export const commandApi: Commands = {
  craft: (actor, item, choices) => start(actor, jobInputOf(item, "craft", choices)),
  repair: (actor, item, choices) => start(actor, jobInputOf(item, "repair", choices)),

  async work(actor, id) {
    const lead = uuidOf(actor);
    if (isReadyToStart(liveEnv(), lead, seenProject(actor, id).project)) await send("proceed", lead, { project: id });
    const { project } = seenProject(actor, id);
    const { name } = project;
    if (project.phase === "ended") refuse("project.ended", { name });
    if (project.phase !== "active") refuse("project.pending", { name });
    const asks = asksOf(project);
    const ask = asks.find(({ who }) => liveEnv().world.owns(game.user.id, memberAt(lead, project, who))) ?? asks[0];
    if (!ask) refuse("project.paused", { name });
    await send("work", lead, { project: id, ask: tokenOf(project, ask), checks: 1, buyMissing: project.buyMissing });
    return projectInfo(seenProject(actor, id));
  },

  async answer(actor, id, askId, value) {
    const { project } = seenProject(actor, id);
    const ask =
      asksOf(project).find((open) => open.id === askId || tokenOf(project, open) === askId) ?? refuseAs("stale");
    const reply = ask.kind === "roll" ? { entered: { outcome: value } } : { value };
    await send("work", uuidOf(actor), { project: id, ask: tokenOf(project, ask), ...reply });
    return projectInfo(seenProject(actor, id));
  },

  async cancel(actor, id) {
    await send("cancel", uuidOf(actor), { project: id });
  },

  async discard(actor, id) {
    await send("discard", uuidOf(actor), { project: id });
  },

  async approve(actor, id) {
    await send("approve", uuidOf(actor), { project: id, seen: fingerprintOf(actorOf(liveEnv(), uuidOf(actor)), id) });
  },

  async undo(actor) {
    await send("undo", uuidOf(actor), { step: latestStep(reader, uuidOf(actor))?.id ?? "none" });
  },

  async checkReliability(item) {
    const { actor, source } = itemData(findItem(item));
    const result = await send(
      "wear",
      actor ?? refuse("workshop.notOwned"),
      { item: source._id, event: { kind: "check" }, byHand: true },
      dice.newId(),
    );
    return { passed: result === null ? null : valueAt(result, "passed") === true };
  },

  async salvage(item, count = 1) {
    const { actor, source } = itemData(findItem(item));
    await send("salvage", actor ?? refuse("workshop.notOwned"), { item: source._id, count });
  },

  async learn(actor, item) {
    const carried = itemData(findItem(item));
    if (carried.actor !== uuidOf(actor)) refuse("formula.notCarried", { name: faceOf(liveEnv(), carried).name });
    await send("learn", carried.actor, { item: carried.source._id });
  },

  async savePlace(place) {
    if (!me().isGM) refuse("workshop.gmOnly");
    const id = await send("savePlace", null, await placeChanges(liveEnv(), place));
    const env = liveEnv();
    return placeInfo(env, me(), findPlace(env, String(id)) ?? refuse("places.noPlace"));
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
    return projectInfo(seenProject(actor, String(id)));
  },

  async passDays(days, options) {
    const env = liveEnv();
    const { actors = partyOf(env), clock = optionsOf(env).moveClock } = options ?? {};
    await send("passDays", null, { days, actors: actors.map(uuidOf), clock });
  },

  async commission(actor, item, choices) {
    const { artisan = placeHere(liveEnv()).artisans[0]?.id ?? refuse("commission.noneHere"), ...rest } = choices ?? {};
    const jobInput = jobInputOf(item, rest.task === "repair" ? "repair" : "craft", rest);
    return projectInfo(seenProject(actor, String(await send("commission", uuidOf(actor), { ...jobInput, artisan }))));
  },

  async buy(actor, item, options) {
    const { quantity: count = 1, merchant } = options ?? {};
    const env = liveEnv();
    await loadWares(env);
    const wanted = (await env.world.item(uuidOf(item))) ?? refuse("workshop.noItem");
    const sold = waresLike(marketAt(env, placeHere(env), uuidOf(actor)), wanted).filter(
      (ware) => !merchant || ware.merchant.uuid === uuidOf(merchant),
    );
    const ware = sold.find(({ stock }) => stock >= count) ?? sold[0] ?? refuse("wares.notSold");
    await send("buyFromMerchant", uuidOf(actor), { ware: ware.item.uuid, count });
  },

  async importBlueprints(text, options) {
    const { importText } = await loadScript(import("../applications/blueprints/importing"));
    return importText(text, options?.create === true);
  },
};
