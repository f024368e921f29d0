import * as v from "valibot";
import { text, type Text } from "../../core/text";
import { say } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import { JobInput, type PartialJobInput } from "../../model/records/job-input";
import type { CraftView } from "../../queries/craft/view";
import { visibleName } from "../../queries/names";
import { gatherOpen } from "../gather/dialog";
import { argsOf } from "../kit/actions";
import type { ViewEnv } from "../kit/dependencies";
import type { Drop } from "../kit/events";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { FORM_ACTIONS } from "./actions";
import { CRAFT_PARTIALS, CraftForm, type CraftFormOptions } from "./form";

function craftIngredient(_event: Event, target: HTMLElement): Promise<void> {
  const { item, lead } = argsOf<{ item: string; lead: string }>(target);
  return openCraft({ item }, lead);
}

export const CRAFT_ACTIONS = { ...FORM_ACTIONS, craftOpen: craftIngredient, gatherOpen };

export class CraftDialog extends MakeAndMendWindow<CraftView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-craft-dialog"],
    window: { icon: "fa-solid fa-hammer" },
    position: { width: 540 },
    actions: CRAFT_ACTIONS,
  };

  static override PARTS = { form: { template: templatePath("craft/form") } };
  static override PARTIALS = CRAFT_PARTIALS;

  readonly craft: CraftForm;

  constructor(title: Text, job: Omit<CraftFormOptions, "refresh" | "done">) {
    super({ window: { title: say(title) } });
    this.craft = new CraftForm({ ...job, refresh: () => this.refresh(), done: () => this.close() });
  }

  protected _query(env: ViewEnv, user: UserData): Promise<CraftView> {
    return this.craft.view(env, user);
  }

  protected override _onInput(name: string, value: string): void {
    this.craft.input(name, value);
  }

  protected override _onDropDocument(drop: Drop): void {
    this.craft.drop(drop);
  }
}

async function titleFor({ item: uuid, task }: JobInput): Promise<Text> {
  const env = liveEnv();
  const item = uuid === null ? undefined : await env.world.item(uuid);
  const name = visibleName(env, me(), item);
  return name === undefined
    ? text("craft.newProject")
    : text("craft.title", { task: text(`rules.task.${task}`), name });
}

/** `shoppingEntry` is the entry of the shopping list that the dialog was opened from. */
export async function openCraft(asked: PartialJobInput, lead?: string, shoppingEntry?: string): Promise<void> {
  const jobInput = v.parse(JobInput, asked);
  const title = await titleFor(jobInput);
  const key = `craft ${jobInput.task} ${jobInput.item} ${lead} ${shoppingEntry}`;
  await showWindow(key, () => new CraftDialog(title, { jobInput, lead, shoppingEntry }));
}
