import { type WorldCheck, type WorldScratch } from "../../foundry/checks/check";
import { damage, smithWithWeapon } from "../../foundry/checks/smith";
import { rulesets } from "../../rules/registry";
import { text } from "../../rules/text";
import type { Project } from "../../workshop/project/project";
import { openBlueprint } from "../blueprints/editor";
import { openExchange } from "../blueprints/exchange";
import { openCondition, openGearCheck } from "../condition/window";
import { openCraft } from "../craft/dialog";
import { field } from "../kit/form";
import { ask } from "../kit/prompt";
import { openOverview } from "../overview/window";
import { openAmend } from "../project/amend";
import { openCheck } from "../settings/check";
import { openWelcome } from "../settings/welcome";
import { openSettings } from "../settings/window";
import { openWorkshop } from "../workshop/window";
import { tryWindow, type Opener } from "./trial";

/** An actor with something to show on every tab. */
interface Scene {
  actor: string;
  entry: string;
  damaged: string;
  project: Project;
}

/** Every window of the module. A test fails when a template is drawn by none of them. */
const WINDOWS: Record<string, (scene: Scene) => Opener[]> = {
  workshop: ({ actor }) => [() => openWorkshop(actor)],
  craft: ({ actor, entry }) =>
    rulesets()
      .filter(({ tasks }) => tasks.includes("craft"))
      .map(({ id, needsItem }) => ({ item: needsItem ? entry : null, ruleset: id }))
      .map((spec) => () => openCraft(spec, actor)),
  repair: ({ actor, damaged }) => [() => openCraft({ item: damaged, task: "repair" }, actor)],
  amend: ({ actor, project }) => [() => openAmend(actor, project)],
  condition: ({ damaged }) => [() => openCondition(damaged)],
  gearCheck: ({ actor }) => [() => openGearCheck(actor)],
  blueprint: ({ entry }) => [() => openBlueprint(entry)],
  exchange: () => [openExchange],
  overview: () => [openOverview],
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
  await smith.send("plan", { item: smith.entry });
  await smith.start("craft", "player");
  const project = smith.project(await smith.start("craft"));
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
