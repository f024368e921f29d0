import { flagOf } from "../../core/flags";
import { refuse } from "../../core/refusal";
import { text, type Value } from "../../core/text";
import { blueprintKeys } from "../../domain/items/blueprint-for";
import { fieldsFor, storedSection } from "../../domain/settings/configure";
import { NEW_WORLD_OPTIONS } from "../../domain/settings/new-world";
import { gameRuleset, isOffered } from "../../domain/settings/offered";
import { optionFields, optionsOf, type Options } from "../../domain/settings/options";
import { wearChosenBy, wearRuleset } from "../../domain/settings/wear";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { findRuleset } from "../../rules/registry";
import { importNotices, type ImportOffer } from "../blueprints/exchange";
import { button, present, submitButton, type Button } from "../kit/buttons";
import { asTyped, checkbox, controlsFor, field, type Control, type Option } from "../kit/form";
import type { Notice } from "../kit/widgets";
import { controlsOf, prefixOf, sectionDraft, type SectionDraft, type SettingsForm } from "./sections";
import { proposalFor, readings, systemControls, usualSamples } from "./system";

export interface WelcomeView {
  ruleset?: Control;
  /** Other modules' data, which can be imported. */
  offers: Notice[];
  controls: Control[];
  heading: Value;
  /** What the module proposes for a system that it does not know. */
  found: Control[];
  lines: Value[];
  adjust: Button;
  problems: Value[];
  buttons: Button[];
}

export const STARTERS = field("starters", "settings.starters", "boolean", true, { hint: text("welcome.startersHint") });

/** Whether anyone has used or set up the module here. */
function hasBeenPlayed(env: Env): boolean {
  const hasSteps = env.world.actors().some(({ source }) => flagOf(source, "receipts") ?? flagOf(source, "projects"));
  const chosen = Object.keys(storedSection(env, "world")).filter((name) => !(name in NEW_WORLD_OPTIONS));
  return hasSteps || blueprintKeys(env).length > 0 || chosen.length > 0;
}

/** The game system's own ruleset, or Recipe where it has no prices, unless the world has been played under another. */
export function proposedRuleset(env: Env): string {
  const own = env.system.lacksPrices?.() ? findRuleset("recipe") : gameRuleset(env);
  return own && isOffered(env.system, own) && !hasBeenPlayed(env) ? own.id : optionsOf(env).ruleset;
}

export const CONTENT = field("content", "welcome.content", "boolean", false, { hint: text("exchange.offer.starter") });

const LISTS_EQUIPMENT = "equipment";

/** The system's own compendium of equipment, while the catalogue lists none. */
function equipmentOffer({ env, host }: SettingsForm): Option | undefined {
  return optionsOf(env).packs.length
    ? undefined
    : host.packs.find(({ value }) => value === env.system.equipmentPack?.());
}

/** What is on the form: what the GM has typed, over what the welcome proposes. */
export async function withProposals(form: SettingsForm): Promise<SettingsForm> {
  const { env } = form;
  const rulesetControl = `${prefixOf("world")}ruleset`;
  const ruleset = form.typed[rulesetControl] ?? proposedRuleset(env);
  const system = asTyped(env, fieldsFor(env, "system"), await proposalFor(env, ruleset), prefixOf("system"));
  const equipment = form.typed[LISTS_EQUIPMENT] === "no" ? undefined : equipmentOffer(form);
  const packs = equipment && { [`${prefixOf("world")}packs`]: equipment.value };
  // A ruleset with examples of its own has a setting that herbs and monsters may not suit.
  const content = { [CONTENT.name]: findRuleset(ruleset)?.starters.length || hasBeenPlayed(env) ? "no" : "yes" };
  return { ...form, typed: { [rulesetControl]: ruleset, ...content, ...packs, ...system, ...form.typed } };
}

function rulesetTiles(form: SettingsForm, world: SectionDraft): Control | undefined {
  const { system } = form.env;
  const [control] = controlsOf(
    form,
    world,
    optionFields(system).filter(({ name }) => name === "ruleset"),
  );
  const isOwn = ({ value }: Option): boolean => findRuleset(value)?.system === (system.sharesRulesWith ?? system.id);
  const options = control?.options?.map((option) => ({ ...option, effect: findRuleset(option.value)?.summary }));
  return control && { ...control, options: options?.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a))) };
}

export async function welcomeView(
  typedForm: SettingsForm,
  user: UserData,
  offers: ImportOffer[] = [],
): Promise<WelcomeView> {
  if (!user.isGM) refuse("workshop.gmOnly");
  const form = await withProposals(typedForm);
  const { env, typed } = form;
  const [world, system] = await Promise.all([sectionDraft(form, "world"), sectionDraft(form, "system")]);
  const wears = wearChosenBy({ ...optionsOf(env), ...world.changes } as Options) !== undefined;
  const asked = present<string>("wear", wears && "quality", wears && "allGear", "timeOnly");
  const equipment = equipmentOffer(form);
  const samples = usualSamples(form);
  const proposed = (env.system.configFields?.() ?? []).filter(({ name }) => prefixOf("system") + name in typed);
  const problems = [...world.problems, ...system.problems];
  return {
    ruleset: rulesetTiles(form, world),
    offers: importNotices(offers),
    controls: [
      ...controlsOf(
        form,
        world,
        optionFields(env.system).filter(({ name }) => asked.includes(name)),
      ),
      ...controlsFor(env, [STARTERS, CONTENT], { typed }),
      ...present(
        equipment &&
          checkbox(
            LISTS_EQUIPMENT,
            text("welcome.equipment", { name: equipment.label }),
            typed[LISTS_EQUIPMENT] !== "no",
          ),
      ),
    ],
    heading: text("welcome.reading", { system: form.host.systemTitle }),
    found: (await systemControls(form, system, samples, proposed)).map((control) => ({ ...control, hint: undefined })),
    lines: await readings(form, system.changes, samples),
    adjust: button(text("welcome.adjust"), "adjust", {}, { look: "link" }),
    problems: problems.map(({ key, values }) => text(key, values)),
    buttons: [submitButton(text("welcome.begin"), { icon: "check", disabled: problems.length > 0 })],
  };
}

export function isWelcomed(env: Env): boolean {
  return optionsOf(env).welcomed;
}

export function starterRulesets(env: Env): string[] {
  return present(optionsOf(env).ruleset, wearRuleset(env)?.id);
}
