import type { HostActor } from "../../client/actors";
import type { HostDocument } from "../../client/document";
import type { HostToken } from "../../client/scenes";
import { clone, dataAt, getProperty, listAt, setProperty, textAt, type Data } from "../../common/data";

const ACTORS = { documentName: "Actor", parent: null, pack: null } as const;
const ALWAYS_KEPT = ["class", "subclass", "feat", "race"];
const HIT_POINTS = "system.attributes.hp.value";

export interface TransformOptions {
  /** The dialog's "Keep equipment", which Wild Shape leaves off. */
  keepItems?: boolean;
}

export const isPolymorphed = ({ flags }: HostDocument): boolean => getProperty(flags, "dnd5e.isPolymorphed") === true;

/** The form's statistics and items, with every flag of the actor and none of its coins. */
function shapedData(actor: HostActor, form: HostActor, { keepItems }: TransformOptions): Data {
  const own = actor.toObject();
  const { currency: _coins, ...system } = dataAt(form.toObject(), "system");
  const kept = listAt(own, "items").filter(({ type }) => keepItems || ALWAYS_KEPT.includes(String(type)));
  const items = new Map([...listAt(form.toObject(), "items"), ...kept].map((item) => [item._id, item]));
  const { type, ownership, flags } = own;
  const data = { name: `${actor.name} (${form.name})`, img: form.img, type, ownership, flags, system };
  setProperty(data, "system.attributes.hp", getProperty(own, "system.attributes.hp"));
  if (!isPolymorphed(actor)) setProperty(data, "flags.dnd5e.originalActor", actor.id);
  setProperty(data, "flags.dnd5e.isPolymorphed", true);
  setProperty(data, "flags.dnd5e.previousActorIds", [...listAt(flags, "dnd5e.previousActorIds"), actor.id]);
  return { ...data, items: [...items.values()] };
}

async function moveTokens(from: HostActor, to: HostActor): Promise<void> {
  const tokens = from.host.scenes.contents.flatMap((scene) => scene.tokens.filter(({ actor }) => actor === from));
  for (const token of tokens) await token.update({ actorId: to.id });
}

async function transformToken(actor: HostActor, token: HostDocument, data: Data): Promise<HostActor> {
  if (!isPolymorphed(actor)) await token.update({ "flags.dnd5e.previousActorData": token.toObject().delta });
  const staying = listAt(data, "items").map(({ _id }) => _id);
  const leaving = actor.items.map(({ id }) => id).filter((id) => !staying.includes(id));
  await actor.deleteEmbeddedDocuments("Item", leaving);
  const { ownership: _same, ...changes } = data;
  await actor.update(changes);
  return actor;
}

/** Wild Shape. A linked actor gets a second world actor, so a player also needs the right to create actors. */
export async function transform(actor: HostActor, form: HostActor, options: TransformOptions = {}): Promise<HostActor> {
  const { host } = actor;
  if (!host.user.isGM && !host.settings.get("dnd5e", "allowPolymorphing"))
    throw new Error("Players may not transform.");
  const data = shapedData(actor, form, options);
  if (actor.token) return transformToken(actor, actor.token, data);
  for (const suffix of ["", "V2"]) host.hooks.callAll(`dnd5e.transformActor${suffix}`, actor, form, data, {}, {});
  const [shaped] = (await host.writer.create(ACTORS, [data], {})) as [HostActor];
  await moveTokens(actor, shaped);
  return shaped;
}

/** The token is made anew, with a new id, from its delta as it was before. */
async function revertToken(actor: HostActor, token: HostDocument): Promise<HostActor> {
  const { previousActorData, ...dnd5e } = clone(dataAt(token.flags, "dnd5e"));
  const data = { ...token.toObject(), delta: previousActorData, flags: { ...token.flags, dnd5e } };
  setProperty(data, `delta.${HIT_POINTS}`, getProperty(actor, HIT_POINTS));
  const [created] = (await actor.host.writer.create(token, [data], {})) as [HostToken];
  await token.delete();
  return created.actor as HostActor;
}

/** Only hit points come back. A GM deletes the copies; a player leaves them, with `originalActor` still set. */
export async function revertForm(actor: HostActor): Promise<HostActor> {
  const { host } = actor;
  const original = host.actors.get(textAt(actor.flags, "dnd5e.originalActor"));
  if (!original || !isPolymorphed(actor)) throw new Error(`${actor.name} is not transformed.`);
  if (!actor.isOwner) throw new Error(`You do not own ${actor.name}.`);
  host.hooks.callAll("dnd5e.revertOriginalForm", actor, {});
  if (actor.token) return revertToken(actor, actor.token);

  await moveTokens(actor, original);
  const ids = [...listAt<string>(actor.flags, "dnd5e.previousActorIds"), actor.id];
  for (const copy of host.actors.filter(({ id }) => id !== original.id && ids.includes(id))) {
    if (host.user.isGM) await copy.delete();
    else for (const key of ["isPolymorphed", "previousActorIds"]) await copy.unsetFlag("dnd5e", key);
  }
  await original.update({ [HIT_POINTS]: getProperty(actor, HIT_POINTS) });
  return original;
}
