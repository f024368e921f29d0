import * as v from "valibot";
import type { Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import { cannotWork } from "../../domain/inventory/stash";
import { isHidden } from "../../domain/items/blueprint-for";
import { isShown } from "../../domain/items/known-items";
import { faceOf } from "../../domain/items/marks";
import { appraise, type Appraisal } from "../../domain/jobs/appraise";
import { loadIngredients, loadOriginal, madeBy } from "../../domain/jobs/load";
import { startWarnings } from "../../domain/jobs/needs";
import { demandFor } from "../../domain/jobs/obstacles";
import { say, t } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import type { Env } from "../../model/ports/env";
import { Spec, type SpecInput } from "../../model/records/spec";
import type { JobField } from "../../rules/contract/field";
import { openBlueprint } from "../blueprints/editor";
import { ownActors } from "../kit/actors";
import { Form } from "../kit/form";
import { openWindow, type Content, type Window } from "../kit/panel";
import { crewView } from "../project/crew";
import { figuresOf } from "../project/figures";
import { oddsView, oracle } from "../project/odds";
import { comparison } from "./compare";
import { identity, whoAndHow, type Change } from "./controls";
import { footer, type Sheet } from "./footer";
import { supplyRows } from "./supplies";

/** The character last chosen, who is likely the next too. */
let lastLead: string | undefined;

function craftContent(window: Window, initial: Spec, first: string | undefined, shoppingEntry?: string): Content {
  let spec = initial;
  let chosen = first;
  let filled = false;
  const form = new Form(window.refresh);
  const forecasts = oracle(window.refresh);
  const change: Change = (changes) => {
    if (changes.ruleset) form.clear();
    spec = { ...spec, ...changes };
    window.refresh();
  };
  const setLead = (uuid: string): void => {
    chosen = lastLead = uuid;
    change({ crew: spec.crew.filter((member) => member.uuid !== uuid), use: [] });
  };

  async function sheetFor(env: Env): Promise<Sheet> {
    const loaded = await loadOriginal(env, me(), spec.item);
    const own = ownActors(chosen, loaded?.item.actor, lastLead).filter(({ value }) => !cannotWork(env, value).length);
    const leads = own.filter(
      ({ value }) => !loaded || spec.task !== "craft" || !isHidden(env, me(), value, loaded.item),
    );
    const lead = (leads[0] ?? own[0])?.value ?? refuse("craft.noCharacter");
    const source = madeBy(env, me(), lead, loaded);
    await loadIngredients(env, lead, source);
    const base = { ...spec, given: {}, crew: spec.crew.filter(({ uuid }) => env.world.actor(uuid)) };
    const fields = appraise(env, me(), lead, base, source).ruleset.fields();
    if (!filled) form.fill(fields, initial.given);
    filled = true;
    const { values, problems: typos } = form.read(fields);
    const vary = (given: Values): Appraisal =>
      appraise(env, me(), lead, { ...base, given: { ...values, ...given } }, source);
    const appraisal = vary({});
    return {
      env,
      lead,
      leads,
      spec: { ...base, given: values, crew: appraisal.basis.crew },
      source,
      appraisal,
      demand: demandFor(base, source, appraisal),
      typos,
      vary,
    };
  }

  return async (view, env) => {
    const sheet = await sheetFor(env);
    const { lead, source, appraisal, demand } = sheet;
    const { ruleset, job, quote, basis } = appraisal;
    const priceless = source && !(source.facts.price ?? source.blueprint?.fields.price);
    const upFront = ({ name, from, overrides }: JobField): boolean =>
      from === "choice" ||
      (name === "price" ? Boolean(priceless || source?.facts.bundle) : !ruleset.needsItem && !overrides);
    const fields = ruleset.fields(job);
    const foresee = forecasts();
    const forecast = quote.ok ? foresee(ruleset, job, basis.settings) : undefined;
    // A schedule counted in units says little of how long they will really take.
    const units =
      forecast?.ok &&
      forecast.finish > 0.5 &&
      ruleset.progress(ruleset.start(job, basis.settings), job, basis.settings).units;
    const face = source && faceOf(env, source.item);
    const { bundle, price } = source?.facts ?? {};
    const each = demand?.recipe.yield ?? 1;
    const notes = [
      bundle && t("craft.bundle", { count: bundle.size, price: { money: bundle.price }, each: { money: price ?? 0 } }),
      each > 1 && t("craft.yield", { count: each }),
      me().isGM && source?.blueprint?.secret,
    ];
    return {
      name: face?.name ?? (spec.name || t("craft.newProject")),
      img: spec.img || face?.img,
      facts: [say(ruleset.name), typeof job.price === "number" && t("craft.price", { price: { money: job.price } })]
        .filter(Boolean)
        .join(" · "),
      notes: notes.filter(Boolean),
      blueprint:
        source &&
        me().isGM &&
        view.button(text("blueprint.button"), () => openBlueprint(source.item.uuid), { icon: "scroll" }),
      identity: !ruleset.needsItem && identity(view, sheet, change),
      controls: [...whoAndHow(view, sheet, change, setLead), ...form.controls(view, fields.filter(upFront), job)],
      crew: crewView(view, env, lead, appraisal, sheet.spec.crew, (crew) => change({ crew })),
      worldly: form.controls(
        view,
        fields.filter((field) => !upFront(field)),
        job,
      ),
      asksGM: !me().isGM && t("craft.asksGM"),
      figures: demand && figuresOf(demand.quote, units ? forecast.expectedMinutes / units.minutesEach : undefined),
      warnings: demand && startWarnings(env, lead, demand).map(say),
      supplies: demand && supplyRows(view, env, lead, demand, change),
      odds: quote.ok && oddsView(ruleset, forecast),
      compared: comparison(view, appraisal, sheet.vary, foresee, (name, value) => form.set(name, value)),
      ...footer(view, sheet, {
        shoppingEntry: shoppingEntry && first ? { actor: first, id: shoppingEntry } : undefined,
        fresh: () => sheetFor(liveEnv()),
        close: window.close,
        setQuantity: (quantity) => form.set("quantity", String(quantity)),
      }),
    };
  };
}

/** `shoppingEntry` is the entry of the shopping list that the dialog was opened from. */
export async function openCraft(asked: SpecInput, lead?: string, shoppingEntry?: string): Promise<void> {
  const spec = v.parse(Spec, asked);
  const env = liveEnv();
  const item = spec.item === null ? undefined : await env.world.item(spec.item);
  const title =
    item && isShown(env, me(), item)
      ? text("craft.title", { task: text(`rules.task.${spec.task}`), name: faceOf(env, item).name })
      : text("craft.newProject");
  const key = `craft ${spec.task} ${spec.item} ${lead} ${shoppingEntry}`;
  return openWindow({ key, title, icon: "hammer", template: "craft", width: 800, height: 660 }, (window) =>
    craftContent(window, spec, lead, shoppingEntry),
  );
}
