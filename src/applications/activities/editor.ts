import type { Values } from "../../core/json";
import { text } from "../../core/text";
import { t } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import { activityEditorView, type ActivityEditorView } from "../../queries/activities/editor";
import { ActivityEdits } from "../../queries/activities/edits";
import type { ResultList } from "../../rules/contract/activity";
import { act } from "../kit/act";
import { argsOf } from "../kit/actions";
import type { ViewEnv } from "../kit/dependencies";
import type { Drop } from "../kit/events";
import { showWindow } from "../kit/opening";
import { ask } from "../kit/prompt";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";

/** Writes one downtime activity. */
export class ActivityEditor extends MakeAndMendWindow<ActivityEditorView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-places", "mm-activity-editor"],
    window: { icon: "fa-solid fa-calendar-days" },
    position: { width: 900, height: 640 },
    actions: {
      addResult: ActivityEditor.#addResult,
      removeResult: ActivityEditor.#removeResult,
      deleteActivity: ActivityEditor.#deleteActivity,
    },
    form: { handler: ActivityEditor.#save },
  };

  static override PARTS = { main: { template: templatePath("activities/editor") } };

  constructor(readonly edits: ActivityEdits) {
    super();
    this.typed = edits.typed;
  }

  override get title(): string {
    const { activity } = this.edits;
    return activity ? t("activity.editTitle", { name: activity.name }) : t("activity.new");
  }

  protected _query(env: ViewEnv, user: UserData): ActivityEditorView {
    return activityEditorView(env, user, this.edits);
  }

  protected override _hasUnsavedEdits(): boolean {
    return this.edits.hasChanges();
  }

  protected override _onDropDocument({ zone, uuid }: Drop): Promise<void> {
    return this.edits.drop(liveEnv(), zone as ResultList, uuid);
  }

  static #addResult(this: ActivityEditor, _event: Event, target: HTMLElement): void {
    const { list, values } = argsOf<{ list: ResultList; values: Values }>(target);
    this.edits.add(list, values);
    this.refresh();
  }

  static #removeResult(this: ActivityEditor, _event: Event, target: HTMLElement): void {
    const { key } = argsOf<{ key: number }>(target);
    this.edits.results = this.edits.results.filter((result) => result.key !== key);
    this.refresh();
  }

  static async #deleteActivity(this: ActivityEditor): Promise<void> {
    const { id = "", name = "", origin } = this.edits.activity ?? {};
    const [ok, question] =
      origin === "gm" ? ["places.delete", "activity.deleteAsk"] : ["activity.reset", "activity.resetAsk"];
    if (!(await ask({ title: text(ok), lines: [text(question, { name })], ok: text(ok) }))) return;
    if ((await act("deleteActivity", null, { activity: id })) !== undefined) await this.close({ submitted: true });
  }

  static async #save(this: ActivityEditor): Promise<void> {
    const { activity, problems } = this.edits.read(liveEnv());
    if (problems.length) return;
    const saved = await act("saveActivity", null, { activity, before: this.edits.before as Values | null });
    if (saved !== undefined) await this.close({ submitted: true });
  }
}

/** With no id, it writes a new one. */
export async function openActivity(id?: string): Promise<void> {
  await showWindow(`activity ${id}`, () => new ActivityEditor(new ActivityEdits(liveEnv(), id)));
}

export function editActivity(_event: Event, target: HTMLElement): Promise<void> {
  return openActivity(argsOf<{ id?: string }>(target).id);
}
