import { refuse } from "../../core/refusal";
import { text, type Value } from "../../core/text";
import { partsOf, valuesByAddress } from "../../domain/blueprints/addresses";
import { describeDifference } from "../../domain/blueprints/compare";
import { ownFields } from "../../domain/blueprints/patch";
import { faceOf } from "../../domain/items/marks";
import { isGranted } from "../../domain/settings/grants";
import { offeredRulesets } from "../../domain/settings/offered";
import { optionsOf, rulesetOf } from "../../domain/settings/options";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { Ruleset } from "../../rules/contract/ruleset";
import { findRuleset } from "../../rules/registry";
import { button, commandButton, present, submitButton, type Button } from "../kit/buttons";
import { checkbox, controlsFor, named, type Control } from "../kit/form";
import type { Head, Notice } from "../kit/widgets";
import { optionalFields, PREFIX, type BlueprintEdits, type Conflict } from "./edits";
import { listView, type ListView } from "./list-view";

export interface RecipeView {
  ingredients: ListView;
  product: Head & { count: Control };
  outputs: ListView;
  tools: ListView;
  tags: Control;
}

export interface FiguresView {
  ruleset: Control;
  controls: Control[];
  /** The other rulesets that the blueprint has figures for. */
  others: { id: string; name: Value; controls: Control[] }[];
}

export interface AccessView {
  controls: Control[];
  learners: Control[];
}

export interface BlueprintEditorView {
  head: Head;
  /** Only the open tab's is there. */
  recipe?: RecipeView;
  figures?: FiguresView;
  access?: AccessView;
  notices: Notice[];
  problems: Value[];
  buttons: Button[];
  more: Button[];
}

export interface EditorState {
  edits: BlueprintEdits;
  conflict?: Conflict;
  tab: string;
  /** Those who could learn it. */
  characters: { value: string; label: string }[];
}

function ownControl(env: Env, { typed, base }: BlueprintEdits, name: string): Control {
  const fields = ownFields().filter((field) => field.name === name);
  const [control] = controlsFor(env, fields, { typed, current: base, prefix: PREFIX.own });
  if (!control) throw new Error(`A blueprint has no ${name}.`);
  return control;
}

function rulesetInForce(env: Env, edits: BlueprintEdits): Ruleset {
  return findRuleset(ownControl(env, edits, "ruleset").value) ?? rulesetOf(optionsOf(env).ruleset);
}

function recipeView(env: Env, edits: BlueprintEdits, { name, img }: Head): RecipeView {
  return {
    ingredients: listView(env, edits, "ingredients"),
    product: { name, img, count: { ...ownControl(env, edits, "yield"), hint: undefined } },
    outputs: listView(env, edits, "outputs"),
    tools: listView(env, edits, "tools"),
    tags: ownControl(env, edits, "tags"),
  };
}

function figuresView(env: Env, edits: BlueprintEdits): FiguresView {
  const { typed, base } = edits;
  const form = { typed, current: valuesByAddress(base), prefix: PREFIX.fields };
  const inForce = rulesetInForce(env, edits);
  const offered = offeredRulesets(env.system);
  const hasFigures = ({ id }: Ruleset): boolean =>
    id in base.byRuleset || Object.keys(typed).some((name) => name.startsWith(`${PREFIX.fields}${id}.`));
  const others = offered
    .filter((ruleset) => ruleset !== inForce && hasFigures(ruleset))
    .map((ruleset) => {
      const own = optionalFields(ruleset, base).filter(({ name }) => partsOf(name).ruleset);
      return { id: ruleset.id, name: ruleset.name, controls: controlsFor(env, own, form) };
    });
  const ruleset = ownControl(env, edits, "ruleset");
  const choosable = ["", base.ruleset, ...offered.map(({ id }) => id)];
  const listed = ruleset.options?.filter(({ value }) => choosable.includes(value)) ?? [];
  const uninstalled = base.ruleset && !findRuleset(base.ruleset) && named(base.ruleset, base.ruleset);
  return {
    ruleset: { ...ruleset, options: present(...listed, uninstalled) },
    controls: controlsFor(env, optionalFields(inForce, base), form),
    others,
  };
}

function accessView(env: Env, { edits, characters }: EditorState): AccessView {
  const { key, learned, allowed = isGranted(env, "allowed", key) } = edits;
  return {
    controls: [
      ownControl(env, edits, "hidden"),
      { ...checkbox("allowed", text("blueprint.allowed"), allowed), hint: text("blueprint.allowedHint") },
      { ...ownControl(env, edits, "secret"), type: "textarea" },
    ],
    learners: characters.map(({ value: actor, label }) =>
      checkbox(`learned-${actor}`, label, learned.get(actor) ?? isGranted(env, "learned", actor, key)),
    ),
  };
}

export function restoreButton(key: string, about?: string): Button {
  const command = { type: "saveBlueprint", actor: null, input: { key, restore: true } } as const;
  return commandButton(text("blueprint.restore"), command, { icon: "rotate-left", about });
}

function noticeOf({ key, base }: BlueprintEdits, conflict: Conflict): Notice {
  const { kind: id } = conflict;
  if (id === "damaged") return { id, tone: "bad", line: text("stored.damaged", { what: base.name }) };
  if (id === "deleted") return { id, line: text("blueprint.wasDeleted"), buttons: [restoreButton(key)] };
  return {
    id,
    line: text("blueprint.clash", { changes: { list: conflict.clashes.map(describeDifference) } }),
    buttons: [button(text("blueprint.keepMine"), "keepMine"), button(text("blueprint.dropMine"), "dropMine")],
  };
}

export function blueprintEditorView(env: Env, user: UserData, state: EditorState): BlueprintEditorView {
  if (!user.isGM) refuse("workshop.gmOnly");
  const { edits, conflict, tab } = state;
  const item = env.world.peek(edits.key);
  const head = {
    name: edits.base.name,
    img: item && faceOf(env, item).img,
    line: text("blueprint.madeUnder", { ruleset: rulesetInForce(env, edits).name }),
  };
  const { problems } = edits.read(env);
  const disabled = problems.length > 0 || conflict?.blocks;
  return {
    head,
    ...(tab === "recipe" && { recipe: recipeView(env, edits, head) }),
    ...(tab === "figures" && { figures: figuresView(env, edits) }),
    ...(tab === "access" && { access: accessView(env, state) }),
    notices: conflict ? [noticeOf(edits, conflict)] : [],
    problems,
    buttons: [submitButton(text("form.save"), { icon: "floppy-disk", disabled })],
    more: present(edits.before !== null && button(text("blueprint.delete"), "deleteBlueprint", {}, { icon: "trash" })),
  };
}

/** Whether the boxes say other than the GM has granted. */
export function hasChangedGrants(env: Env, { key, allowed, learned }: BlueprintEdits): boolean {
  if (allowed !== undefined && allowed !== isGranted(env, "allowed", key)) return true;
  return [...learned].some(([actor, knows]) => knows !== isGranted(env, "learned", actor, key));
}
