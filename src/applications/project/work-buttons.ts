import type { InputOf } from "../../commands";
import { text, type Text } from "../../core/text";
import { money } from "../../domain/inventory/coin";
import { MOST_CHECKS, MOST_PENDING } from "../../domain/projects/advance";
import { costOfSupply, totalProblems } from "../../domain/projects/asks";
import type { SeenProject } from "../../domain/projects/known-projects";
import { needsApproval } from "../../domain/projects/pending";
import { asksOf, memberAt, rollerName, tokenOf } from "../../domain/projects/read";
import { rulesetOf } from "../../domain/settings/options";
import { veiled } from "../../domain/users/veil";
import { me } from "../../foundry/world";
import type { Env } from "../../model/ports/env";
import type { OpenProject } from "../../model/records/project";
import type { Ask, RollAsk } from "../../rules/contract/ruleset";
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
    check({ total, outcome }) {
      if ((total === null) === (outcome === null)) return [text("work.enterOne")];
      return total === null || me().isGM ? [] : totalProblems(ask, Number(total));
    },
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
  { project, veil }: SeenProject<OpenProject>,
): { buttons: Button[]; notes: Text[] } {
  const user = me();
  const asks = asksOf(project);
  const mine = asks.filter((ask) => env.world.owns(user.id, memberAt(lead, project, ask.who)));
  const nameOf = (ask: Ask): Text | string => rollerName(env, lead, project, ask.who);
  const others = asks.filter((ask) => !mine.some(({ id }) => id === ask.id));
  const notes = [...new Map(mine.map(({ id, label }) => [id, label])).values()]
    .slice(0, 1)
    .map((what) => (veil ? text("secret.figures") : text("work.next", { what })));
  if (others.length) notes.push(text("work.waitsFor", { names: { list: others.map(nameOf) } }));

  const work: Work = (ask, input) =>
    act("work", lead, { project: project.id, ask: tokenOf(project, ask), who: ask.who, ...input });
  const button = (label: Text, run: () => unknown, icon: string, primary = false): Button =>
    view.button(veiled(label, veil), run, { icon, primary, about: project.name });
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
        const cost = money(env, costOfSupply(env, lead, project, ask.coins));
        if (veil && cost.money) return [];
        const label = cost.money ? text("work.buyAndSupply", { cost }) : text("work.supply");
        const input = { buyMissing: cost.money > 0, agreed: { pays: cost.money } };
        return [button(label, () => work(ask, input), "boxes-stacked", true)];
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
  if (first?.kind === "roll" && !veil) buttons.push(button(text("work.enter"), () => enter(first, work), "pen"));
  return { buttons, notes };
}
