import type { Json } from "../../core/json";
import { liveEnv } from "../../foundry/world";
import type { CommissionArgs } from "../../queries/craft/commission";
import { workToFinish } from "../../queries/craft/finish";
import type { BatchesArgs, StartArgs } from "../../queries/craft/footer";
import { listEntryOf } from "../../queries/craft/state";
import { openBlueprint } from "../blueprints/editor";
import { act } from "../kit/act";
import { argsOf } from "../kit/actions";
import type { CraftForm } from "./form";

/** A window with the form in it. */
interface Host {
  craft?: CraftForm;
}

type Action = (this: Host, event: Event, target: HTMLElement) => unknown;

function action<Args>(run: (form: CraftForm, args: Args) => unknown): Action {
  return function (_event, target) {
    return this.craft && run(this.craft, argsOf<Args>(target));
  };
}

/** Sends the job as the form has it. Gives its lead and project, unless nothing came of it. */
async function order(
  form: CraftForm,
  type: "start" | "queueChain" | "commission",
  shown: Partial<StartArgs> | CommissionArgs,
): Promise<{ lead: string; project: Json } | undefined> {
  const { lead, jobInput, typos } = await form.craftState();
  if (typos.length) return undefined;
  const { shoppingEntry, lead: planner } = form.options;
  const isOwnEntry = planner === lead;
  const project = await act(type, lead, {
    ...jobInput,
    ...shown,
    shoppingEntry: isOwnEntry ? shoppingEntry : undefined,
  });
  if (project === undefined) return undefined;
  await form.options.done();
  if (shoppingEntry && planner && !isOwnEntry) await act("removeFromShoppingList", planner, { shoppingEntry });
  return { lead, project };
}

async function start(form: CraftForm, { finishes, ...shown }: StartArgs): Promise<void> {
  const begun = await order(form, "start", shown);
  const work = begun && finishes && workToFinish(liveEnv(), begun.lead, begun.project);
  if (work) await act("work", begun.lead, work);
}

async function save(form: CraftForm, { buyMissing }: StartArgs): Promise<void> {
  const state = await form.craftState();
  if (state.typos.length) return;
  if ((await act("addToShoppingList", state.lead, { ...listEntryOf(state), buyMissing })) !== undefined)
    await form.options.done();
}

async function saveBatches(form: CraftForm, { name, total, size }: BatchesArgs): Promise<void> {
  const { lead, jobInput } = await form.craftState();
  for (let left = total; left > 0; left -= size) {
    const given = { ...jobInput.given, [name]: Math.min(left, size) };
    if ((await act("addToShoppingList", lead, { ...jobInput, given })) === undefined) return;
  }
  await form.options.done();
}

function choosePicture(form: CraftForm): unknown {
  const picker = new foundry.applications.apps.FilePicker.implementation({
    type: "image",
    current: form.jobInput.img,
    callback: (img: string) => form.change({ img }),
  });
  return picker.render({ force: true });
}

export const FORM_ACTIONS = {
  craftStart: action(start),
  craftChain: action<Pick<StartArgs, "agreed">>((form, shown) => order(form, "queueChain", shown)),
  craftSave: action(save),
  craftCommission: action<CommissionArgs>((form, shown) => order(form, "commission", shown)),
  craftBatches: action(saveBatches),
  craftPicture: action(choosePicture),
  craftBlueprint: action<{ item: string }>((_form, { item }) => openBlueprint(item)),
  craftSet: action<{ name: string; value: number | string }>((form, { name, value }) => form.setField(name, value)),
  craftDismiss: action<{ uuid: string }>((form, { uuid }) =>
    form.change({ crew: form.jobInput.crew.filter((member) => member.uuid !== uuid) }),
  ),
};
