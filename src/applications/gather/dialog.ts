import type { UserData } from "../../model/ports/world";
import type { GatherArgs } from "../../queries/craft/ways";
import { GATHER_PREFIX, type GatherOrder, type GatherView } from "../../queries/gather/view";
import { argsOf } from "../kit/actions";
import type { ViewEnv } from "../kit/dependencies";
import type { Drop } from "../kit/events";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { editSource } from "../places/actions";
import { GATHER_PARTIALS, GatherForm } from "./form";

/** A window with the form in it. */
interface Host {
  gather?: GatherForm;
}

export const GATHER_ACTIONS = {
  editSource,
  gatherStart(this: Host, _event: Event, target: HTMLElement): unknown {
    return this.gather?.start(argsOf<GatherOrder>(target));
  },
  gatherSet(this: Host, _event: Event, target: HTMLElement): void {
    this.gather?.input(`${GATHER_PREFIX}attempts`, String(argsOf<{ value: number }>(target).value));
  },
  gatherDismiss(this: Host, _event: Event, target: HTMLElement): void {
    this.gather?.dismiss(argsOf<{ uuid: string }>(target).uuid);
  },
};

export class GatherDialog extends MakeAndMendWindow<GatherView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-craft-dialog"],
    window: { title: "MAKE_AND_MEND.gather.title", icon: "fa-solid fa-leaf" },
    position: { width: 540 },
    actions: GATHER_ACTIONS,
  };
  static override PARTS = { form: { template: templatePath("gather/form") } };
  static override PARTIALS = GATHER_PARTIALS;

  readonly gather: GatherForm;

  constructor(args: GatherArgs) {
    super();
    this.gather = new GatherForm({ ...args, refresh: () => this.refresh(), done: () => this.close() });
  }

  protected _query(env: ViewEnv, user: UserData): Promise<GatherView> {
    return this.gather.view(env, user);
  }

  protected override _onInput(name: string, value: string): void {
    this.gather.input(name, value);
  }

  protected override _onDropDocument(drop: Drop): void {
    this.gather.drop(drop);
  }
}

export async function openGather(args: GatherArgs): Promise<void> {
  await showWindow(`gather ${JSON.stringify(args)}`, () => new GatherDialog(args));
}

export function gatherOpen(_event: Event, target: HTMLElement): Promise<void> {
  return openGather(argsOf<GatherArgs>(target));
}
