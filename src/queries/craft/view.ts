import { text, type Value } from "../../core/text";
import { replacedBill } from "../../domain/blueprints/values";
import { money } from "../../domain/inventory/coin";
import { stashFor } from "../../domain/inventory/stash";
import { faceOf } from "../../domain/items/marks";
import { batchField } from "../../domain/jobs/figures";
import { productItem, suppliedBase } from "../../domain/jobs/source-item";
import { offeredRulesets } from "../../domain/settings/offered";
import { optionsOf } from "../../domain/settings/options";
import { isAttended } from "../../domain/users/users";
import type { Refusal } from "../../rules/contract/ruleset";
import { button, present, type Button } from "../kit/buttons";
import { checkbox, select, textbox, type Control } from "../kit/form";
import type { Figure, Head, Need } from "../kit/widgets";
import { chainChance, chainView, type ChainView } from "./chain";
import { commissionView, type CommissionView } from "./commission";
import { firstLineOf } from "./description";
import { fieldsView, type FieldsView } from "./fields";
import { figuresOf, HOPELESS, type Foresee } from "./figures";
import { footerView, type FooterView } from "./footer";
import { needsView, outputTiles, type NeedsView } from "./needs";
import { firstChecks, peopleView, type PeopleView } from "./people";
import { productPickers } from "./pickers";
import { CRAFT_PREFIX, type CraftState } from "./state";

/** The name, picture and target of a project that need not make anything. */
interface IdentityView {
  controls: Control[];
  buttons: Button[];
  hint?: Value;
}

export interface CraftView {
  head: Head;
  notes: Value[];
  people: PeopleView;
  /** The spell, or the enchantment and the item that takes it. */
  product: Control[];
  figures?: Figure[];
  fields: FieldsView;
  needs?: NeedsView;
  chain?: ChainView;
  /** What the work may give beside the product. */
  outputs: Need[];
  commission?: CommissionView;
  /** It is up front when there is no item, and among the options otherwise. */
  identity?: IdentityView;
  hasItem: boolean;
  options: Control[];
  asksGM: boolean;
  footer: FooterView;
}

const NO_FORECAST: Refusal = { ok: false, reasons: [] };

function headOf({ env, user, jobInput, source, quotedJob }: CraftState): Head {
  if (!source)
    return { name: jobInput.name || text("craft.newProject"), img: jobInput.img, line: quotedJob.ruleset.name };
  const { name, img } = faceOf(env, productItem(source));
  return { name, img: jobInput.img || img, line: firstLineOf(env, user, source.item) };
}

function notesOn({ user, source, startNeeds, quotedJob, jobInput }: CraftState): Value[] {
  const { bundle, price } = source?.facts ?? {};
  const each = startNeeds?.recipe.yield ?? 1;
  return present<Value>(
    bundle && text("craft.bundle", { count: bundle.size, price: { money: bundle.price }, each: { money: price ?? 0 } }),
    each > 1 && text("craft.yield", { count: each }),
    jobInput.task === "craft" && replacedBill(source?.blueprint, quotedJob.ruleset) && text("craft.replacesBill"),
    user.isGM && source?.blueprint?.secret,
  );
}

function identityOf({ env, jobInput, source, known }: CraftState): IdentityView {
  const item = env.world.peek(jobInput.target);
  const label = env.world.actor(jobInput.target)?.name ?? (item && faceOf(env, item).name) ?? "";
  const isListed = !jobInput.target || known.some(({ value }) => value === jobInput.target);
  const targets = [
    { value: "", label: text("craft.noTarget") },
    ...(isListed ? [] : [{ value: jobInput.target, label }]),
  ];
  const target = select(`${CRAFT_PREFIX}target`, text("craft.target"), [...targets, ...known], jobInput.target);
  return {
    controls: [
      textbox(`${CRAFT_PREFIX}name`, text("craft.name"), jobInput.name, { placeholder: source?.item.source.name }),
      { ...target, hint: text("craft.targetHint") },
    ],
    buttons: [button(text("craft.picture"), "craftPicture", {}, { icon: "image" })],
    hint: source ? undefined : text("craft.dropProduct"),
  };
}

function rulesetPicker({ env, user, jobInput, source, quotedJob }: CraftState): Control | undefined {
  const offered = offeredRulesets(env.system)
    .filter(({ needsItem, tasks }) => (source || !needsItem) && tasks.includes(jobInput.task))
    .filter((ruleset) => source?.blueprint || !ruleset.needsBlueprint || ruleset === quotedJob.ruleset)
    .map(({ id, name }) => ({ value: id, label: name }));
  const mayChoose = user.isGM || !source || optionsOf(env).otherRulesets !== "no";
  if (jobInput.task !== "craft" || offered.length < 2 || !mayChoose) return undefined;
  return select(`${CRAFT_PREFIX}ruleset`, text("craft.ruleset"), offered, quotedJob.ruleset.id);
}

function stashControls({ env, lead, jobInput, source }: CraftState): Control[] {
  const name = env.world.actor(stashFor(env, lead) ?? "")?.name;
  if (!name) return [];
  const from = checkbox(
    `${CRAFT_PREFIX}fromStash`,
    text("craft.fromStash", { name }),
    jobInput.fromStash && isAttended(env),
  );
  const to = checkbox(`${CRAFT_PREFIX}toStash`, text("craft.toStash", { name }), jobInput.toStash);
  return present<Control>(
    isAttended(env) ? from : { ...from, disabled: true, hint: text("craft.stashNeedsGM") },
    source && jobInput.task === "craft" && !suppliedBase(source) && to,
  );
}

export function craftView(craftState: CraftState, foresee: Foresee): CraftView {
  const { env, user, source, quotedJob, startNeeds, cost } = craftState;
  const { ruleset, job, jobContext, quote } = quotedJob;
  const forecast = quote.ok ? foresee(ruleset, job, jobContext.settings) : NO_FORECAST;
  const batch = startNeeds && batchField(quotedJob);
  const footer = footerView(craftState, batch);
  if (forecast?.ok && forecast.finish < HOPELESS) footer.notices.unshift({ line: text("odds.hopeless"), tone: "bad" });
  // The GM's overrule is what makes such a job one that the ruleset can start.
  const startableJob = quote.ok ? job : { ...job, overrule: true };
  return {
    head: headOf(craftState),
    notes: notesOn(craftState),
    people: peopleView(craftState, { prefix: CRAFT_PREFIX, dismiss: "craftDismiss" }, firstChecks(quotedJob)),
    product: productPickers(craftState),
    figures:
      startNeeds &&
      figuresOf(
        { ...quotedJob, job: startableJob, quote: startNeeds.quote },
        forecast,
        money(env, cost?.basket.cost ?? 0).money,
        craftState.chain && chainChance(craftState.chain, foresee),
      ),
    fields: fieldsView(craftState, batch, foresee),
    needs: startNeeds && cost && needsView(craftState, startNeeds, cost),
    chain: craftState.chain && chainView(craftState, craftState.chain, foresee),
    outputs: outputTiles(craftState),
    commission: commissionView(craftState, footer.problems.length > 0),
    identity: ruleset.needsItem ? undefined : identityOf(craftState),
    hasItem: source !== undefined,
    options: present(rulesetPicker(craftState), ...stashControls(craftState)),
    asksGM: !user.isGM,
    footer,
  };
}
