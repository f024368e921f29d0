import { same } from "../../core/json";
import { text, type Value } from "../../core/text";
import { qualityFields, type QuotedJob } from "../../domain/jobs/quote";
import { suppliedBase } from "../../domain/jobs/source-item";
import type { JobField } from "../../rules/contract/field";
import { button, present, type Button } from "../kit/buttons";
import { controlsFor, type Control } from "../kit/form";
import { shortTime } from "../project/odds";
import { chanceOf, UNKNOWN, type Foresee } from "./figures";
import { JOB_PREFIX, type CraftState } from "./state";

const MOST_TILES = 6;
/** Each alternative is a forecast of its own, which for very long work is too much to do at every keystroke. */
const MOST_CHECKS = 300;

export interface Stepper {
  control: Control;
  fewer: Button;
  more: Button;
}

/** A job's fields, by where the form puts them. */
export interface FieldsView {
  stepper?: Stepper;
  /** What the job cannot do without. */
  asked: Control[];
  tiles: Control[];
  choices: Control[];
  /** They come from the item, the character or the place. */
  worldly: Control[];
}

/** The option's chance, and its time or else its cost where that is not the chosen one's. */
function effectOf(chosen: QuotedJob, option: QuotedJob, foresee: Foresee): Value {
  const { ruleset, job, jobContext, quote } = option;
  if (!quote.ok) return UNKNOWN;
  const now = chosen.quote.ok ? chosen.quote : quote;
  const cost = quote.materials + quote.fees;
  const price = cost ? { money: cost } : text("craft.noCost");
  const [a = "", b] = present<Value>(
    quote.checks > 0 && quote.checks <= MOST_CHECKS && chanceOf(foresee(ruleset, job, jobContext.settings)),
    !same(quote.duration, now.duration) && shortTime({ ...option, quote }),
    cost !== now.materials + now.fees && price,
  );
  return b ? text("craft.effects", { a, b }) : a;
}

function withEffects({ quotedJob, vary }: CraftState, { name }: JobField, control: Control, foresee: Foresee): Control {
  const options = control.options?.map((option) => {
    const other = option.value === quotedJob.job[name] ? quotedJob : vary({ [name]: option.value });
    return { ...option, effect: effectOf(quotedJob, other, foresee) };
  });
  return { ...control, options };
}

function stepperFor({ quotedJob }: CraftState, { name, min = 1, max = Infinity }: JobField, control: Control): Stepper {
  const count = Number(quotedJob.job[name] ?? min);
  const step = (key: string, icon: string, by: number, disabled: boolean): Button =>
    button(text(key), "craftSet", { name, value: count + by }, { icon, look: "icon", repeats: true, disabled });
  return {
    control: { ...control, hint: undefined },
    fewer: step("craft.fewer", "minus", -1, count <= min),
    more: step("craft.more", "plus", 1, count >= max),
  };
}

function placeOf({ source, jobInput }: CraftState, field: JobField): Exclude<keyof FieldsView, "stepper"> {
  const { name, from, compare, overrides, options, initial } = field;
  const isPriceInDoubt =
    source && !source.problems && (source.facts.bundle || !(source.facts.price ?? source.blueprint?.fields.price));
  if (name === "price" && isPriceInDoubt) return "asked";
  const isShortList = options && options.length <= MOST_TILES && initial !== null;
  if (isShortList && (compare || from === "choice")) return "tiles";
  // An improvement is nothing but its choices.
  if (from === "choice") return jobInput.task === "improve" ? "asked" : "choices";
  return !source && from === "item" && !overrides ? "asked" : "worldly";
}

export function fieldsView(craftState: CraftState, batch: JobField | undefined, foresee: Foresee): FieldsView {
  const { env, typed, jobInput, quotedJob } = craftState;
  const view: FieldsView = { asked: [], tiles: [], choices: [], worldly: [] };
  const current = { ...quotedJob.job, ...jobInput.given };
  const kept = suppliedBase(craftState.source) ? qualityFields(quotedJob).map(({ name }) => name) : [];
  for (const field of quotedJob.ruleset.fields(quotedJob.job).filter(({ name }) => !kept.includes(name))) {
    const [control] = controlsFor(env, [field], { typed, current, prefix: JOB_PREFIX });
    if (!control) continue;
    const place = placeOf(craftState, field);
    if (field.name === batch?.name) view.stepper = stepperFor(craftState, field, control);
    else view[place].push(place === "tiles" ? withEffects(craftState, field, control, foresee) : control);
  }
  return view;
}
