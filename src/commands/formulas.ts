import * as v from "valibot";
import { refuse, Refused } from "../core/refusal";
import { Amount, Flag, Id, listOf, Short } from "../core/schemas";
import { text } from "../core/text";
import { createFormula, keysTaughtBy, newIn, usualFormulaPrice } from "../domain/blueprints/formulas";
import { titleOf } from "../domain/blueprints/labels";
import { BlueprintKey, setLearned, writeBlueprint } from "../domain/blueprints/saving";
import { post } from "../domain/cards/post";
import { cannotWork } from "../domain/inventory/stash";
import { blueprintAt, withLiveNames } from "../domain/items/blueprint-for";
import { formulaIdOf } from "../domain/items/formula-id";
import { knowsBlueprint } from "../domain/items/known-items";
import { faceOf } from "../domain/items/marks";
import { onlyFor, type Viewer } from "../domain/users/secret";
import { WORLD } from "../ledger/transaction";
import { actorOf, mustBeItself, ownedItem } from "../model/ports/env";
import { MOST_FORMULAS } from "../model/records/blueprint";
import { command } from "./command";

const MOST_IN_A_BOOK = 200;

const NewFormula = v.object({
  keys: listOf(BlueprintKey, MOST_IN_A_BOOK, 1),
  name: v.pipe(Short, v.trim(), v.minLength(1), v.maxLength(300)),
  price: v.optional(v.pipe(Amount, v.maxValue(1e9))),
  /** Hides the blueprints from whoever has not learned them. */
  hide: Flag,
});

/** Creates a world item that teaches some blueprints, and gives its UUID. */
export const makeFormula = command("world", NewFormula, (context, _world, { name, price, hide, ...input }) => {
  const keys = [...new Set(input.keys)];
  const formula = { id: context.dice.newId(), name };
  for (const key of keys) {
    const saved = blueprintAt(context, key) ?? refuse("formula.noBlueprint");
    const formulas = [...(saved.formulas ?? []), formula];
    if (formulas.length > MOST_FORMULAS) refuse("blueprint.invalid.formulas");
    writeBlueprint(context, key, { ...saved, formulas, hidden: saved.hidden || hide });
  }
  const item = createFormula(context, formula, keys, price ?? usualFormulaPrice(context, keys));
  return { summary: text("formula.made", { name }), result: item.uuid, undoable: false };
});

/** The formula is not used up, so it can be passed round. */
export const learn = command("owner", v.object({ item: Id }), (context, actor, input) => {
  const item = ownedItem(context, actor, input.item) ?? refuse("workshop.noItem");
  const { name, img } = faceOf(context, item);
  const { quantity = 0, disguise } = context.system.facts(item) ?? {};
  if (disguise) refuse("workshop.unidentified", { name });
  const id = formulaIdOf(item) ?? refuse("formula.notOne", { name });
  if (!quantity) refuse("workshop.tooFew", { name, count: 0 });
  if (cannotWork(context, actor).length) throw new Refused(cannotWork(context, actor));
  mustBeItself(context, actor);
  const learner = actorOf(context, actor).name;
  const keys = newIn(context, item);
  if (!keys.length)
    refuse(keysTaughtBy(context, id).length ? "formula.knowsAll" : "formula.teachesNothing", { name, learner });

  context.permitted.add(WORLD);
  for (const key of keys) setLearned(context, key, [actor], true);

  // The table hears that something was learned. What it is stays with those who know its blueprint.
  const knowsAll = (user: Viewer): boolean => keys.every((key) => knowsBlueprint(context, user, key));
  const titles = keys.flatMap((key) => {
    const blueprint = blueprintAt(context, key);
    return blueprint ? titleOf(withLiveNames(context, key, blueprint)) : [];
  });

  const title = text("formula.learned", { learner, count: keys.length });
  const details = text("formula.canMake", { name, list: { list: titles } });
  const lines = [onlyFor(context, knowsAll, details, text("formula.studied"))];
  post(context, { actor, title, img, lines }, { also: context.world.users().map((user) => user.id) });
  return { summary: title };
});
