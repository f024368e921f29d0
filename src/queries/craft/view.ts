import { text, type Value } from "../../core/text";
import { replacedBill } from "../../domain/blueprints/values";
import { money } from "../../domain/inventory/coin";
import { stashFor } from "../../domain/inventory/stash";
import { faceOf } from "../../domain/items/marks";
import { batchField } from "../../domain/jobs/figures";
import { startCost } from "../../domain/jobs/needs";
import { productItem, suppliedBase } from "../../domain/jobs/source";
import { offeredRulesets } from "../../domain/settings/offered";
import { optionsOf } from "../../domain/settings/options";
import { isAttended } from "../../domain/users/users";
import type { Refusal } from "../../rules/contract/ruleset";
import { button, present, type Button } from "../kit/buttons";
import { checkbox, select, textbox, type Control } from "../kit/form";
import type { Figure, Head, Need } from "../kit/widgets";
import { chainView, type ChainView } from "./chain";
import { commissionView, type CommissionView } from "./commission";
import { firstLineOf } from "./description";
import { fieldsView, type FieldsView } from "./fields";
import { figuresOf, HOPELESS, type Foresee } from "./figures";
import { footerView, type FooterView } from "./footer";
import { needsView, outputTiles, type NeedsView } from "./needs";
import { firstCheck, peopleView, type PeopleView } from "./people";
import { productPickers } from "./pickers";
import { CRAFT_PREFIX, type Sheet } from "./sheet";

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

function headOf({ env, user, spec, source, appraisal }: Sheet): Head {
  if (!source) return { name: spec.name || text("craft.newProject"), img: spec.img, line: appraisal.ruleset.name };
  const { name, img } = faceOf(env, productItem(source));
  return { name, img: spec.img || img, line: firstLineOf(env, user, source.item) };
}

function notesOn({ user, source, demand, appraisal, spec }: Sheet): Value[] {
  const { bundle, price } = source?.facts ?? {};
  const each = demand?.recipe.yield ?? 1;
  return present<Value>(
    bundle && text("craft.bundle", { count: bundle.size, price: { money: bundle.price }, each: { money: price ?? 0 } }),
    each > 1 && text("craft.yield", { count: each }),
    spec.task === "craft" && replacedBill(source?.blueprint, appraisal.ruleset) && text("craft.replacesBill"),
    user.isGM && source?.blueprint?.secret,
  );
}

function identityOf({ env, spec, source, known }: Sheet): IdentityView {
  const item = env.world.peek(spec.target);
  const label = env.world.actor(spec.target)?.name ?? (item && faceOf(env, item).name) ?? "";
  const isListed = !spec.target || known.some(({ value }) => value === spec.target);
  const targets = [{ value: "", label: text("craft.noTarget") }, ...(isListed ? [] : [{ value: spec.target, label }])];
  const target = select(`${CRAFT_PREFIX}target`, text("craft.target"), [...targets, ...known], spec.target);
  return {
    controls: [
      textbox(`${CRAFT_PREFIX}name`, text("craft.name"), spec.name, { placeholder: source?.item.source.name }),
      { ...target, hint: text("craft.targetHint") },
    ],
    buttons: [button(text("craft.picture"), "craftPicture", {}, { icon: "image" })],
    hint: source ? undefined : text("craft.dropProduct"),
  };
}

function rulesetPicker({ env, user, spec, source, appraisal }: Sheet): Control | undefined {
  const offered = offeredRulesets(env.system)
    .filter(({ needsItem, tasks }) => (source || !needsItem) && tasks.includes(spec.task))
    .filter((ruleset) => source?.blueprint || !ruleset.needsBlueprint || ruleset === appraisal.ruleset)
    .map(({ id, name }) => ({ value: id, label: name }));
  const mayChoose = user.isGM || !source || optionsOf(env).otherRulesets !== "no";
  if (spec.task !== "craft" || offered.length < 2 || !mayChoose) return undefined;
  return select(`${CRAFT_PREFIX}ruleset`, text("craft.ruleset"), offered, appraisal.ruleset.id);
}

function stashControls({ env, lead, spec, source }: Sheet): Control[] {
  const name = env.world.actor(stashFor(env, lead) ?? "")?.name;
  if (!name) return [];
  const from = checkbox(
    `${CRAFT_PREFIX}fromStash`,
    text("craft.fromStash", { name }),
    spec.fromStash && isAttended(env),
  );
  const to = checkbox(`${CRAFT_PREFIX}toStash`, text("craft.toStash", { name }), spec.toStash);
  return present<Control>(
    isAttended(env) ? from : { ...from, disabled: true, hint: text("craft.stashNeedsGM") },
    source && spec.task === "craft" && !suppliedBase(source) && to,
  );
}

export function craftView(sheet: Sheet, foresee: Foresee): CraftView {
  const { env, user, lead, source, appraisal, demand } = sheet;
  const { ruleset, job, basis, quote } = appraisal;
  const forecast = quote.ok ? foresee(ruleset, job, basis.settings) : NO_FORECAST;
  const batch = demand && batchField(appraisal);
  const footer = footerView(sheet, batch);
  if (forecast?.ok && forecast.finish < HOPELESS) footer.notices.unshift({ line: text("odds.hopeless"), tone: "bad" });
  // The GM's overrule is what makes such a job one that the ruleset can start.
  const quotedJob = quote.ok ? job : { ...job, overrule: true };
  return {
    head: headOf(sheet),
    notes: notesOn(sheet),
    people: peopleView(sheet, { prefix: CRAFT_PREFIX, dismiss: "craftDismiss" }, firstCheck(appraisal)),
    product: productPickers(sheet),
    figures:
      demand &&
      figuresOf(
        { ...appraisal, job: quotedJob, quote: demand.quote },
        forecast,
        money(env, startCost(env, lead, demand).basket.cost).money,
      ),
    fields: fieldsView(sheet, batch, foresee),
    needs: demand && needsView(sheet, demand),
    chain: sheet.chain && chainView(sheet, sheet.chain),
    outputs: outputTiles(sheet),
    commission: commissionView(sheet, footer.problems.length > 0),
    identity: ruleset.needsItem ? undefined : identityOf(sheet),
    hasItem: source !== undefined,
    options: present(rulesetPicker(sheet), ...stashControls(sheet)),
    asksGM: !user.isGM,
    footer,
  };
}
