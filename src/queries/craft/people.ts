import { text, type Value } from "../../core/text";
import type { Appraisal } from "../../domain/jobs/appraise";
import { firstAsks } from "../../domain/jobs/figures";
import { actorOf } from "../../model/ports/env";
import { button, type Button } from "../kit/buttons";
import { select, type Control } from "../kit/form";
import { mayJoin } from "../project/amend";
import type { Sheet } from "./sheet";

export interface PeopleView {
  img: string;
  lead: Control;
  /** What the first check must roll. */
  check?: Value;
  add?: Control;
  crew: { id: string; img: string; name: string; role?: Control; remove: Button }[];
}

/** Who works. The Craft form has all this, and so has the Gather form. */
export type People = Pick<Sheet, "env" | "user" | "lead" | "leads" | "known" | "appraisal">;

/** A form's controls begin with its `prefix`, and `dismiss` is its action that takes a helper off. */
interface FormNames {
  prefix: string;
  dismiss: string;
}

export function firstCheck(appraisal: Appraisal): Value | undefined {
  const [ask] = firstAsks(appraisal);
  if (ask?.kind !== "roll" || ask.rows) return undefined;
  return text(ask.under ? "craft.passes.under" : "craft.passes.over", { against: ask.against, formula: ask.formula });
}

export function peopleView(people: People, { prefix, dismiss }: FormNames, check: Value | undefined): PeopleView {
  const { env, user, lead, leads, known, appraisal } = people;
  const { ruleset, job, basis } = appraisal;
  const roles = ruleset.roles(job).map(({ id, label }) => ({ value: id, label }));
  const free = known.filter(({ value }) => mayJoin(env, user, lead, basis.crew, value));
  const helpers = [{ value: "", label: text("craft.helper") }, ...free];
  const crew = basis.crew.map(({ uuid, role }) => {
    const { name, img } = actorOf(env, uuid);
    const remove = button(text("crew.remove"), dismiss, { uuid }, { icon: "xmark", look: "icon", about: name });
    const picker = select(`${prefix}role.${uuid}`, name, roles, role);
    return { id: uuid, img, name, remove, role: roles.length > 1 ? picker : undefined };
  });
  return {
    img: actorOf(env, lead).img,
    lead: select(`${prefix}lead`, text("craft.character"), leads, lead),
    check,
    add: roles.length ? select(`${prefix}helper`, text("crew.add"), helpers, "") : undefined,
    crew,
  };
}
