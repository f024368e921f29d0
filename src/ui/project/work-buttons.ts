import { me } from "../../foundry/world";
import type { Ask, RollAsk } from "../../rules/ruleset";
import { text, type Text } from "../../rules/text";
import type { InputOf } from "../../workshop/commands";
import type { Env } from "../../workshop/env";
import { money } from "../../workshop/goods/coin";
import { supplyOf } from "../../workshop/goods/supply";
import { MOST_CHECKS, MOST_PENDING } from "../../workshop/project/advance";
import { supplyNeed } from "../../workshop/project/course";
import { memberAt, rollerName } from "../../workshop/project/lookup";
import { asksOf, tokenOf, type Project } from "../../workshop/project/project";
import { needsApproval } from "../../workshop/project/work";
import { rulesetOf } from "../../workshop/settings/options";
import { act } from "../kit/act";
import { field } from "../kit/form";
import { ask as prompt } from "../kit/prompt";
import type { Button, View } from "../kit/view";

type Work = (ask: Ask, input?: Partial<InputOf<"work">>) => unknown;

async function enter(ask: RollAsk, work: Work): Promise<void> {
  const options = ask.outcomes.map(({ id, label }) => ({ value: id, label }));
  const values = await prompt({
    title: text("work.enter"),
    lines: [
      ask.label,
      text(me().isGM ? "work.enterHow" : "work.enterAsks", { formula: ask.formula, against: ask.against }),
    ],
    fields: [
      field("total", "work.total", "integer", null, { min: -1000, max: 1000 }),
      field("outcome", "work.outcome", "select", null, { options }),
    ],
    ok: text("work.enterOk"),
    check: ({ total, outcome }) => ((total === null) === (outcome === null) ? [text("work.enterOne")] : []),
  });
  if (values)
    work(ask, {
      entered: values.total === null ? { outcome: String(values.outcome) } : { total: Number(values.total) },
    });
}

async function rollSeveral(ask: Ask, work: Work): Promise<void> {
  const fields = [field("checks", "work.howMany", "integer", 5, { min: 1, max: MOST_PENDING })];
  const values = await prompt({ title: text("work.several"), fields, ok: text("work.roll") });
  if (values) work(ask, { checks: Number(values.checks) });
}

/** What the user can do about the project's open asks, and whom the rest wait for. */
export function workButtons(
  view: View,
  env: Env,
  lead: string,
  project: Project,
): { buttons: Button[]; notes: Text[] } {
  const user = me();
  const asks = asksOf(project);
  const mine = asks.filter((ask) => env.world.owns(user.id, memberAt(lead, project, ask.who)));
  const nameOf = (ask: Ask): Text | string => rollerName(env, lead, project, ask.who);
  const others = asks.filter((ask) => !mine.some(({ id }) => id === ask.id));
  const notes = [...new Map(mine.map(({ id, label }) => [id, label])).values()]
    .slice(0, 1)
    .map((what) => text("work.next", { what }));
  if (others.length) notes.push(text("work.waitsFor", { names: { list: others.map(nameOf) } }));

  const work: Work = (ask, input) =>
    act("work", lead, { project: project.id, ask: tokenOf(project, ask), who: ask.who, ...input });
  const button = (label: Text, run: () => unknown, icon: string, primary = false): Button =>
    view.button(label, run, { icon, primary, about: project.name });
  const held = !user.isGM && needsApproval(env, lead, project);
  const day = rulesetOf(project.job.ruleset).dayMinutes(project.job, project.settings);

  // A crew of fifty hirelings gets a few buttons, and "until done" rolls the rest.
  const buttons = mine.slice(0, 6).flatMap((ask): Button[] => {
    switch (ask.kind) {
      case "roll":
        return [
          button(
            asks.length > 1 || ask.who > 0 ? text("work.as", { name: nameOf(ask) }) : text("work.once"),
            () => work(ask),
            "dice",
            held,
          ),
        ];
      case "choice":
        return ask.options.map(({ value, label }) =>
          button(label, () => work(ask, { value }), "hand-pointer", value === ask.usual),
        );
      case "labour":
        return ask.minutes > day ? [button(text("work.day"), () => work(ask, { minutes: day }), "sun")] : [];
      case "supply": {
        const { missing, cost } = supplyOf(env, lead, supplyNeed(env, project, ask.coins));
        const label =
          missing && typeof cost === "number"
            ? text("work.buyAndSupply", { cost: money(env, cost) })
            : text("work.supply");
        return [button(label, () => work(ask, { buyMissing: missing > 0 }), "boxes-stacked", true)];
      }
    }
  });
  const [first] = mine;
  if (first?.kind === "roll" && held)
    buttons.push(button(text("work.several"), () => rollSeveral(first, work), "layer-group"));
  else if (first?.kind === "roll" || first?.kind === "labour") {
    // With several to choose from, the executor picks the best roller at each check.
    buttons.push(button(text("work.all"), () => work(first, { checks: MOST_CHECKS }), "forward-fast", true));
  }
  if (first?.kind === "roll") buttons.push(button(text("work.enter"), () => enter(first, work), "pen"));
  return { buttons, notes };
}
