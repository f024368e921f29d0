import * as v from "valibot";
import { text } from "../../core/text";
import { t } from "../../foundry/words";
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
  /** Kept, in case the item is deleted. */
  #itemName?: string;

  constructor(job: Omit<CraftFormOptions, "refresh" | "done">) {
    super();
    this.craft = new CraftForm({ ...job, refresh: () => this.refresh(), done: () => this.close() });
  }

  override get title(): string {
    const { item, task } = this.craft.jobInput;
    this.#itemName = visibleName(liveEnv(), me(), liveEnv().world.peek(item ?? "")) ?? this.#itemName;
    const name = this.#itemName;
    return name === undefined ? t("craft.newProject") : t("craft.title", { task: text(`rules.task.${task}`), name });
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

/** `shoppingEntry` is the entry of the shopping list that the dialog was opened from. */
export async function openCraft(asked: PartialJobInput, lead?: string, shoppingEntry?: string): Promise<void> {
  const jobInput = v.parse(JobInput, asked);
  // The title names the item, which may lie in a compendium.
  if (jobInput.item) await liveEnv().world.item(jobInput.item);
  const key = `craft ${jobInput.task} ${jobInput.item} ${lead} ${shoppingEntry}`;
  await showWindow(key, () => new CraftDialog({ jobInput, lead, shoppingEntry }));
}
