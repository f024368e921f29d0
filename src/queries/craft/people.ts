import type { Json } from "../../core/json";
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
  crew: { id: string; img: string; name: string; check?: Value; role?: Control; remove: Button }[];
}

/** Who works. The Craft form has all this, and so has the Gather form. */
export type People = Pick<CraftState, "env" | "user" | "lead" | "leads" | "known" | "quotedJob">;

/** A form's controls begin with its `prefix`, and `dismiss` is its action that takes a helper off. */
interface FormNames {
  prefix: string;
  dismiss: string;
}

/** By place in the crew, up to the lead's own. A helper's roll that comes before it is taken to add nothing. */
export function firstChecks(quotedJob: QuotedJob): Value[] {
  const {
    ruleset,
    job,
    jobContext: { settings },
  } = quotedJob;
  const [first] = firstAsks(quotedJob);
  if (first?.kind !== "roll" || first.rows) return [];
  const outcome = { id: first.outcomes.find(({ tone }) => tone === "bad")?.id ?? "" };
  const after = (): Json =>
    ruleset.step(ruleset.start(job, settings), { kind: "roll", ask: first, outcome }, job, settings).state;
  const leads = first.who ? ruleset.asks(after(), job, settings).filter(({ who }) => !who) : [];
  const checks: Value[] = [];
  for (const ask of [first, ...leads]) {
    if (ask.kind !== "roll") continue;
    checks[ask.who] ??= text(ask.under ? "craft.passes.under" : "craft.passes.over", {
      against: ask.against,
      formula: ask.formula,
    });
  }
  return checks;
}

export function peopleView(people: People, { prefix, dismiss }: FormNames, checks: Value[]): PeopleView {
  const { env, user, lead, leads, known, quotedJob } = people;
  const { ruleset, job, jobContext } = quotedJob;
  const roles = ruleset.roles(job).map(({ id, label }) => ({ value: id, label }));
  const free = known.filter(({ value }) => mayJoin(env, user, lead, jobContext.crew, value));
  const helpers = [{ value: "", label: text("craft.helper") }, ...free];
  const crew = jobContext.crew.map(({ uuid, role }, place) => {
    const { name, img } = actorOf(env, uuid);
    const remove = button(text("crew.remove"), dismiss, { uuid }, { icon: "xmark", look: "icon", about: name });
    const picker = select(`${prefix}role.${uuid}`, name, roles, role);
    return { id: uuid, img, name, check: checks[place + 1], remove, role: roles.length > 1 ? picker : undefined };
  });
  return {
    img: actorOf(env, lead).img,
    lead: select(`${prefix}lead`, text("craft.character"), leads, lead),
    check: checks[0],
    add: roles.length ? select(`${prefix}helper`, text("crew.add"), helpers, "") : undefined,
    crew,
  };
}
