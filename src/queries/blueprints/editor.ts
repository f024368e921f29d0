import { refuse } from "../../core/refusal";
import { text, type Value } from "../../core/text";
import { partsOf, valuesByAddress } from "../../domain/blueprints/addresses";
import { describeDifference } from "../../domain/blueprints/compare";
import { labelOf, titleOf, unusedKey } from "../../domain/blueprints/labels";
import { ownFields } from "../../domain/blueprints/patch";
import { hasBill } from "../../domain/blueprints/values";
import { blueprintAt } from "../../domain/items/blueprint-for";
import { faceOf } from "../../domain/items/marks";
import { keysUnder } from "../../domain/settings/entries";
import { isGranted } from "../../domain/settings/grants";
import { offeredRulesets } from "../../domain/settings/offered";
import { optionsOf, rulesetOf } from "../../domain/settings/options";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { MOST_FOR_AN_ITEM } from "../../model/records/blueprint";
import { entryIn } from "../../model/records/blueprint-key";
import type { Ruleset } from "../../rules/contract/ruleset";
import { findRuleset } from "../../rules/registry";
import { button, commandButton, present, submitButton, type Button } from "../kit/buttons";
import { checkbox, controlsFor, named, type Control, type FormState } from "../kit/form";
import type { Head, Notice, Row } from "../kit/widgets";
import { optionalFields, PREFIX, type BlueprintEdits, type Conflict } from "./edits";
import { listView, type ListView } from "./list-view";

export interface RecipeView {
  ingredients: ListView;
  product: Head & { count: Control };
  outputs: ListView;
  tools: ListView;
  /** Whether the ingredients replace the bill, or under a ruleset that has none, the cost, time and check. */
  terms: Control[];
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
  formulas: Row[];
  makeFormula: Button;
  formulaHint: Value;
}

export interface BlueprintEditorView {
  head: Head;
  /** Opens each of the item's other blueprints, or a new one. */
  siblings: Button[];
  /** Absent while it is the item's only one, and has none. */
  label?: Control;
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

function jobForm({ typed, base }: BlueprintEdits): FormState {
  return { typed, current: valuesByAddress(base), prefix: PREFIX.fields };
}

function termControls(env: Env, edits: BlueprintEdits): Control[] {
  const ruleset = rulesetInForce(env, edits);
  const written = optionalFields(ruleset, edits.base).filter(({ from }) => from !== "choice");
  if (ruleset.needsBlueprint) return controlsFor(env, written, jobForm(edits));
  return hasBill(ruleset) && edits.lists.ingredients.length ? [ownControl(env, edits, "replacesBill")] : [];
}

function recipeView(env: Env, edits: BlueprintEdits, { name, img }: Head): RecipeView {
  return {
    ingredients: listView(env, edits, "ingredients"),
    product: { name, img, count: { ...ownControl(env, edits, "yield"), hint: undefined } },
    outputs: listView(env, edits, "outputs"),
    tools: listView(env, edits, "tools"),
    terms: termControls(env, edits),
    tags: ownControl(env, edits, "tags"),
  };
}

function figuresView(env: Env, edits: BlueprintEdits): FiguresView {
  const { typed, base } = edits;
  const form = jobForm(edits);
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

function formulaRows(env: Env, { key, before, base }: BlueprintEdits): Row[] {
  const { formulas = [] } = base;
  return formulas.map(({ id, name }) => {
    const blueprint = { ...base, formulas: formulas.filter((other) => other.id !== id) };
    const unlist = { type: "saveBlueprint", actor: null, input: { key, before, blueprint } } as const;
    const confirm = text("formula.removeAsk", { name, blueprint: titleOf(base) });
    const item = env.world.peek(`Item.${id}`);
    return {
      id,
      name,
      img: item && faceOf(env, item).img,
      buttons: [commandButton(text("blueprint.remove"), unlist, { icon: "xmark", look: "icon", about: name, confirm })],
    };
  });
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
    formulas: formulaRows(env, edits),
    makeFormula: button(text("formula.make"), "makeFormula", {}, { icon: "scroll", disabled: edits.before === null }),
    formulaHint: text(edits.before === null ? "formula.saveFirst" : "formula.hint"),
  };
}

function siblingButtons(env: Env, { key, before }: BlueprintEdits): Button[] {
  const others = keysUnder(env, entryIn(key)).filter((other) => other !== key);
  const opening = others.map((other) => {
    const label = labelOf(blueprintAt(env, other) ?? { label: "" });
    return button(label, "openSibling", { key: other }, { look: "chip" });
  });
  if (before === null || others.length + 1 >= MOST_FOR_AN_ITEM) return opening;
  return [...opening, button(text("blueprint.another"), "openSibling", { key: unusedKey(env, key) }, { icon: "plus" })];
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
  const item = env.world.peek(entryIn(edits.key));
  const head = {
    name: edits.base.name,
    img: item && faceOf(env, item).img,
    line: text("blueprint.madeUnder", { ruleset: rulesetInForce(env, edits).name }),
  };
  const { problems } = edits.read(env);
  const disabled = problems.length > 0 || conflict?.blocks;
  const hasSiblings = keysUnder(env, entryIn(edits.key)).some((key) => key !== edits.key);
  return {
    head,
    siblings: siblingButtons(env, edits),
    label: hasSiblings || edits.base.label ? ownControl(env, edits, "label") : undefined,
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
