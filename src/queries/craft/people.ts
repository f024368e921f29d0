import { text, type Value } from "../../core/text";
import { actorOf } from "../../model/ports/env";
import { button, type Button } from "../kit/buttons";
import { select, type Control } from "../kit/form";
import { mayJoin } from "../project/amend";
import { CRAFT_PREFIX, type Sheet } from "./sheet";

export interface PeopleView {
  img: string;
  lead: Control;
  /** What the first check must roll. */
  check?: Value;
  add?: Control;
  crew: { id: string; img: string; name: string; role?: Control; remove: Button }[];
}

function firstCheck({ appraisal: { ruleset, job, basis, quote } }: Sheet): Value | undefined {
  if (!quote.ok) return undefined;
  const [ask] = ruleset.asks(ruleset.start(job, basis.settings), job, basis.settings);
  if (ask?.kind !== "roll" || ask.rows) return undefined;
  return text(ask.under ? "craft.passes.under" : "craft.passes.over", { against: ask.against, formula: ask.formula });
}

export function peopleView(sheet: Sheet): PeopleView {
  const { env, user, lead, leads, known, spec, appraisal } = sheet;
  const roles = appraisal.ruleset.roles(appraisal.job).map(({ id, label }) => ({ value: id, label }));
  const free = known.filter(({ value }) => mayJoin(env, user, lead, spec.crew, value));
  const helpers = [{ value: "", label: text("craft.helper") }, ...free];
  const crew = spec.crew.map(({ uuid, role }) => {
    const { name, img } = actorOf(env, uuid);
    const remove = button(text("crew.remove"), "craftDismiss", { uuid }, { icon: "xmark", look: "icon", about: name });
    const picker = select(`${CRAFT_PREFIX}role.${uuid}`, name, roles, role);
    return { id: uuid, img, name, remove, role: roles.length > 1 ? picker : undefined };
  });
  return {
    img: actorOf(env, lead).img,
    lead: select(`${CRAFT_PREFIX}lead`, text("craft.character"), leads, lead),
    check: firstCheck(sheet),
    add: roles.length ? select(`${CRAFT_PREFIX}helper`, text("crew.add"), helpers, "") : undefined,
    crew,
  };
}
