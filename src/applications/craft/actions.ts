import { shownName } from "../../domain/items/plain";
import { liveEnv } from "../../foundry/world";
import type { CommissionArgs } from "../../queries/craft/commission";
import { workToFinish } from "../../queries/craft/finish";
import type { BatchesArgs, StartArgs } from "../../queries/craft/footer";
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

async function start(form: CraftForm, { finishes, ...shown }: StartArgs): Promise<void> {
  const { lead, spec, typos } = await form.sheet();
  if (typos.length) return;
  const { shoppingEntry, lead: planner } = form.options;
  const isOwnEntry = planner === lead;
  const project = await act("start", lead, {
    ...spec,
    ...shown,
    shoppingEntry: isOwnEntry ? shoppingEntry : undefined,
  });
  if (project === undefined) return;
  await form.options.done();
  if (shoppingEntry && planner && !isOwnEntry) await act("removeFromShoppingList", planner, { shoppingEntry });
  const work = finishes && workToFinish(liveEnv(), lead, project);
  if (work) await act("work", lead, work);
}

async function save(form: CraftForm, { buyMissing }: StartArgs): Promise<void> {
  const { env, lead, spec, source, typos } = await form.sheet();
  if (typos.length) return;
  // The list would otherwise show a scroll as its spell, and an enchanted item as its template.
  const name = spec.name || (source?.made ? shownName(env, source.made.product) : "");
  if ((await act("addToShoppingList", lead, { ...spec, name, buyMissing })) !== undefined) await form.options.done();
}

async function saveBatches(form: CraftForm, { name, total, size }: BatchesArgs): Promise<void> {
  const { lead, spec } = await form.sheet();
  for (let left = total; left > 0; left -= size) {
    const given = { ...spec.given, [name]: Math.min(left, size) };
    if ((await act("addToShoppingList", lead, { ...spec, given })) === undefined) return;
  }
  await form.options.done();
}

async function commission(form: CraftForm, shown: CommissionArgs): Promise<void> {
  const { lead, spec, typos } = await form.sheet();
  if (!typos.length && (await act("commission", lead, { ...spec, ...shown })) !== undefined) await form.options.done();
}

function choosePicture(form: CraftForm): unknown {
  const picker = new foundry.applications.apps.FilePicker.implementation({
    type: "image",
    current: form.spec.img,
    callback: (img: string) => form.change({ img }),
  });
  return picker.render({ force: true });
}

export const FORM_ACTIONS = {
  craftStart: action(start),
  craftSave: action(save),
  craftCommission: action(commission),
  craftBatches: action(saveBatches),
  craftPicture: action(choosePicture),
  craftBlueprint: action<{ item: string }>((_form, { item }) => openBlueprint(item)),
  craftSet: action<{ name: string; value: number }>((form, { name, value }) => form.setField(name, value)),
  craftDismiss: action<{ uuid: string }>((form, { uuid }) =>
    form.change({ crew: form.spec.crew.filter((member) => member.uuid !== uuid) }),
  ),
};
