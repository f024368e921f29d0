import { text, type Value } from "../../core/text";
import { firstAsks } from "../../domain/jobs/figures";
import type { QuotedJob } from "../../domain/jobs/quote";
import { actorOf } from "../../model/ports/env";
import { button, type Button } from "../kit/buttons";
import { select, type Control } from "../kit/form";
import { mayJoin } from "../project/amend";
import type { CraftState } from "./state";

export interface PeopleView {
  img: string;
  lead: Control;
  /** What the first check must roll. */
  check?: Value;
  add?: Control;
  crew: { id: string; img: string; name: string; role?: Control; remove: Button }[];
}

/** Who works. The Craft form has all this, and so has the Gather form. */
export type People = Pick<CraftState, "env" | "user" | "lead" | "leads" | "known" | "quotedJob">;

/** A form's controls begin with its `prefix`, and `dismiss` is its action that takes a helper off. */
interface FormNames {
  prefix: string;
  dismiss: string;
}

export function firstCheck(quotedJob: QuotedJob): Value | undefined {
  const [ask] = firstAsks(quotedJob);
  if (ask?.kind !== "roll" || ask.rows) return undefined;
  return text(ask.under ? "craft.passes.under" : "craft.passes.over", { against: ask.against, formula: ask.formula });
}

export function peopleView(people: People, { prefix, dismiss }: FormNames, check: Value | undefined): PeopleView {
  const { env, user, lead, leads, known, quotedJob } = people;
  const { ruleset, job, jobContext } = quotedJob;
  const roles = ruleset.roles(job).map(({ id, label }) => ({ value: id, label }));
  const free = known.filter(({ value }) => mayJoin(env, user, lead, jobContext.crew, value));
  const helpers = [{ value: "", label: text("craft.helper") }, ...free];
  const crew = jobContext.crew.map(({ uuid, role }) => {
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
