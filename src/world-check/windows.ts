import {
  openAmend,
  openBlueprint,
  openBoard,
  openCheck,
  openCondition,
  openCraft,
  openExchange,
  openGearCheck,
  openSettings,
  openWelcome,
  openWorkshop,
} from "../applications";
import { openActivity } from "../applications/activities/editor";
import { openActivities } from "../applications/activities/window";
import { openGather } from "../applications/gather/dialog";
import { ask } from "../applications/kit/prompt";
import { openPlace } from "../applications/places/editor";
import { openHarvest, openSource } from "../applications/places/source";
import { openPlaces } from "../applications/places/window";
import { refuse } from "../core/refusal";
import { text } from "../core/text";
import { offeredRulesets } from "../domain/settings/offered";
import { placeHere } from "../domain/settings/places";
import type { WorldCheck, WorldScratch } from "../foundry/checks/check";
import { damage, smithWithWeapon } from "../foundry/checks/smith";
import { t } from "../foundry/words";
import { liveEnv } from "../foundry/world";
import { isStarted, type StartedProject } from "../model/records/project";
import { field } from "../queries/kit/form";
import { tryWindow, type Opener } from "./trial";

/** An actor with something to show on every tab. */
interface Scene {
  actor: string;
  entry: string;
  damaged: string;
  project: StartedProject;
}

/** Every window of the module. A test fails when a template is drawn by none of them. */
const WINDOWS: Record<string, (scene: Scene) => Opener[]> = {
  workshop: ({ actor }) => [() => openWorkshop(actor)],
  craft: ({ actor, entry }) =>
    offeredRulesets(liveEnv().system)
      .filter(({ tasks }) => tasks.includes("craft"))
      .map(({ id, needsItem }) => ({ item: needsItem ? entry : null, ruleset: id }))
      .map((jobInput) => () => openCraft(jobInput, actor)),
  repair: ({ actor, damaged }) => [() => openCraft({ item: damaged, task: "repair" }, actor)],
  amend: ({ actor, project }) => [() => openAmend(actor, project)],
  condition: ({ damaged }) => [() => openCondition(damaged)],
  gearCheck: ({ actor }) => [() => openGearCheck(actor)],
  blueprint: ({ entry }) => [() => openBlueprint(entry)],
  gather: ({ actor }) => [() => openGather({ source: actor, lead: actor })],
  harvest: ({ actor }) => [() => openHarvest(actor)],
  places: () => [openPlaces, () => openPlace(placeHere(liveEnv()).id), () => openSource({})],
  activities: () => [openActivities, () => openActivity()],
  exchange: () => [openExchange],
  overview: () => [openBoard],
  settings: () => [openSettings],
  welcome: () => [openWelcome],
  question: () => [askSample],
  check: () => [openCheck],
};

function askSample(): Promise<unknown> {
  const fields = [field("count", "salvage.howMany", "integer", 1)];
  return ask({ title: text("check.title"), lines: [text("check.hint")], fields, ok: text("form.save") });
}

async function setScene(scratch: WorldScratch): Promise<Scene> {
  const smith = await smithWithWeapon(scratch);
  await damage(smith);
  await smith.strain();
  await smith.send("addToShoppingList", { item: smith.entry });
  await smith.start("craft", "player");
  await smith.send("setHarvest", {
    marked: true,
    source: { name: t("check.scratch"), dc: 10, finds: [{ kind: "materials" }] },
  });
  const project = smith.project(await smith.start("craft"));
  if (!isStarted(project)) refuse("project.notStarted", { name: project.name });
  return { actor: smith.actor, entry: smith.entry, damaged: smith.weapon().uuid, project };
}

export function windowChecks(): WorldCheck[] {
  let scene: Promise<Scene> | undefined;
  return Object.entries(WINDOWS).map(([name, openers]) => ({
    name: text("check.opens", { name: text(`check.windows.${name}`) }),
    async run(scratch) {
      scene ??= setScene(scratch);
      for (const open of openers(await scene)) await tryWindow(open);
    },
  }));
}
