import { same, type Values } from "../../core/json";
import { leavesOf, valueAt } from "../../core/paths";
import { text, type Text, type Value } from "../../core/text";
import { coinOf } from "../../domain/inventory/coin";
import { wealthOf } from "../../domain/inventory/purse";
import { faceOf } from "../../domain/items/marks";
import { fieldsFor, sectionToStore, storedSection } from "../../domain/settings/configure";
import type { Env } from "../../model/ports/env";
import type { ConfigField } from "../../model/ports/system-setup";
import type { ItemData } from "../../model/ports/world";
import { findRuleset } from "../../rules/registry";
import { present } from "../kit/buttons";
import { asTyped, select, type Control } from "../kit/form";
import { controlsOf, prefixOf, type SectionDraft, type SettingsForm } from "./sections";

const MOST_LISTED = 400;

/** The item and the actor that the preview reads, by UUID. */
export type Samples = { item: string; actor: string };

export interface SystemPreview {
  controls: Control[];
  lines: Value[];
}

export function usualSamples({ env, host }: SettingsForm): Samples {
  const { world, system } = env;
  const items = world.worldItems().filter((item) => system.facts(item));
  const item = items.find((one) => system.facts(one)?.price) ?? items[0];
  const actor = host.actors.find(({ uuid }) => uuid !== system.party?.());
  return { item: item?.uuid ?? "", actor: actor?.uuid ?? "" };
}

function itemReading(env: Env, item: ItemData, cash: (amount: number) => string): Text[] {
  const facts = env.system.facts(item);
  if (!facts) return [];
  const price = facts.price === null ? (facts.priceProblem ?? text("settings.noPrice")) : cash(facts.price);
  const list = present<Value>(
    text(`catalogue.kinds.${facts.category}`),
    text(`catalogue.kinds.${facts.rarity}`),
    facts.size,
    facts.ml && text("settings.ml", { ml: facts.ml }),
  );
  return present<Text>(
    text("settings.itemReads", { name: faceOf(env, item).name, price, count: facts.quantity, kinds: { list } }),
    facts.bundle && text("settings.bundleReads", { price: cash(facts.bundle.price), count: facts.bundle.size }),
    facts.money && text("settings.coinReads"),
    facts.disguise && text("settings.disguiseReads"),
  );
}

/** How the samples would be read once these changes to the system's settings were saved. */
export async function readings(form: SettingsForm, changes: Values, samples: Samples): Promise<Text[]> {
  const config = await sectionToStore(form.env, "system", changes);
  const env = { ...form.env, system: form.host.adapterWith(config) };
  const cash = (amount: number): string => form.host.sayMoney(amount, env.system.currency());
  const [item, actor] = [env.world.peek(samples.item), env.world.actor(samples.actor)];
  const lines = item ? itemReading(env, item, cash) : [];
  if (actor) {
    const { name: skill, modifier } = env.system.talentFor(actor, item);
    const wealth = cash(wealthOf(env, actor.uuid) * coinOf(env));
    lines.push(text("settings.actorReads", { name: actor.name, wealth, skill, modifier: { signed: modifier } }));
  }
  return lines.length ? lines : [text("settings.nothingToRead")];
}

function picker(name: string, label: Text, all: { uuid: string; name: string }[], chosen: string): Control {
  const listed = all.filter(({ uuid }, place) => place < MOST_LISTED || uuid === chosen);
  return select(
    name,
    label,
    listed.map((one) => ({ value: one.uuid, label: one.name })),
    chosen,
  );
}

export async function systemPreview(
  form: SettingsForm,
  { changes }: SectionDraft,
  samples: Samples,
): Promise<SystemPreview> {
  const { world } = form.env;
  const dropped = present(world.peek(samples.item)).filter(({ actor }) => actor);
  const items = [...dropped, ...world.worldItems()].map(({ uuid, source }) => ({ uuid, name: source.name }));
  return {
    controls: [
      picker("sampleItem", text("wear.item"), items, samples.item),
      picker("sampleActor", text("craft.character"), form.host.actors, samples.actor),
    ],
    lines: await readings(form, changes, samples),
  };
}

export async function systemControls(
  form: SettingsForm,
  draft: SectionDraft,
  samples: Samples,
  fields: ConfigField[],
): Promise<Control[]> {
  const { env } = form;
  const config = await sectionToStore(env, draft.section, draft.changes);
  const warnings = (await env.system.configWarnings?.(config)) ?? [];
  const sources = { item: env.world.peek(samples.item)?.source, actor: env.world.actor(samples.actor)?.source };
  return fields.flatMap((field) => {
    const leaves = field.path && leavesOf(valueAt(sources[field.path], "system"), "system");
    const suggestions = leaves?.slice(0, MOST_LISTED).map(({ path }) => path);
    return controlsOf(form, draft, [field], warnings).map((control) => ({ ...control, suggestions }));
  });
}

/** What the system's settings might be under a ruleset that has a coin of its own, where the GM has set nothing. */
export async function proposalFor(env: Env, ruleset: string): Promise<Values> {
  const coin = findRuleset(ruleset)?.coin;
  const found = coin ? ((await env.system.configProposal?.(env.world.say(coin))) ?? {}) : {};
  const stored = storedSection(env, "system");
  return Object.fromEntries(Object.entries(found).filter(([name]) => stored[name] === undefined));
}

/** The name of a control whose value is what it types into others. */
export const QUESTION_CONTROL = "question:";

export async function questionControls(
  { env }: SettingsForm,
  { values }: SectionDraft,
  samples: Samples,
): Promise<Control[]> {
  const questions = await env.system.configQuestions?.(env.world.peek(samples.item), env.world.actor(samples.actor));
  return (questions ?? []).map(({ label, answers }, place) => {
    const typedBy = (answer: Values): string =>
      JSON.stringify(asTyped(env, fieldsFor(env, "system"), answer, prefixOf("system")));
    const options = answers.map((answer) => ({ value: typedBy(answer.values), label: answer.label }));
    const chosen = answers.findIndex((answer) =>
      Object.entries(answer.values).every(([name, value]) => same(values[name] ?? null, value)),
    );
    return select(
      QUESTION_CONTROL + place,
      label,
      [{ value: "", label: text("product.choose") }, ...options],
      options[chosen]?.value ?? "",
    );
  });
}
