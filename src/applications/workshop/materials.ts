import { MOST_WORTH } from "../../commands/market";
import { MODULE_ID } from "../../core/flags";
import { fromCoins, toCoins } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import { coinOf, money } from "../../domain/inventory/coin";
import { marketOf } from "../../domain/inventory/market";
import { unitOf } from "../../domain/inventory/materials";
import { cannotPay } from "../../domain/inventory/purse";
import { holdingsOf, keyOf, nameOf } from "../../domain/inventory/stacks";
import { costOf, holdersOf } from "../../domain/inventory/supply";
import { optionsOf, settingsOf } from "../../domain/settings/options";
import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import { actorOf, type Env } from "../../model/ports/env";
import type { Material } from "../../model/records/material";
import { readFields } from "../../rules/contract/values";
import { rulesets } from "../../rules/registry";
import { act } from "../kit/act";
import { field, Form } from "../kit/form";
import type { Content, Window } from "../kit/panel";
import { ask } from "../kit/prompt";
import type { View } from "../kit/view";
import { sectionEditor } from "../settings/section";

function amountOf(env: Env, material: Material, coins: number): Text {
  const unit = unitOf(env, material);
  const units = coins / unit.coins;
  return text("market.amount", {
    worth: money(env, coins),
    count: Number(units.toFixed(2)),
    weight: units * unit.weight,
  });
}

function stockRows(env: Env, actor: string): object[] {
  return holdersOf(env, actor, true).flatMap((holder) =>
    holdingsOf(env, holder).map(({ material, coins }) => ({
      name: say(nameOf(material)),
      detail: say(
        rulesets().some(({ id }) => id === material.ruleset) ? amountOf(env, material, coins) : money(env, coins),
      ),
      badge: holder !== actor && actorOf(env, holder).name,
    })),
  );
}

async function fund(actor: string, out: boolean): Promise<void> {
  const ok = text(out ? "market.takeOut" : "market.putInto");
  const values = await ask({
    title: ok,
    fields: [field("worth", "market.worth", "money", 1, { min: 1e-6, max: MOST_WORTH })],
    ok,
  });
  if (values) await act("fund", actor, { worth: Number(values.worth), out });
}

function market(view: View, env: Env, actor: string, form: Form): { ruleset: string; context: object } {
  const usual = optionsOf(env).ruleset;
  const stocks = rulesets()
    .toSorted((a, b) => Number(b.id === usual) - Number(a.id === usual))
    .flatMap(({ id }) => marketOf(env, id));
  const options = stocks.map((stock) => ({ value: keyOf(stock), label: nameOf(stock) }));
  const fields = [
    field("material", "market.material", "select", options[0]?.value ?? "", { options }),
    field("amount", "market.howMuch", "number", 1, { min: 1e-6, max: MOST_WORTH }),
    field("by", "market.by", "select", "value", {
      options: ["value", "units"].map((value) => ({ value, label: text(`market.in.${value}`) })),
    }),
  ];
  const typed = form.read(fields);
  const { values, problems } = readFields(fields, typed.values);
  const material = stocks.find((stock) => keyOf(stock) === values.material);
  if (!material) return { ruleset: usual, context: {} };
  const each = values.by === "units" ? fromCoins(unitOf(env, material).coins, coinOf(env)) : 1;
  const coins = toCoins(Number(values.amount) * each, coinOf(env));
  const order = { material, worth: fromCoins(coins, coinOf(env)) };
  const cost = costOf(env, material, coins);
  const typos = [...typed.problems, ...problems];
  const barred = typeof cost === "number" ? cannotPay(env, actor, cost) : [cost];
  const label = typeof cost === "number" ? text("market.buyFor", { cost: money(env, cost) }) : text("market.buy");
  const agreed = typeof cost === "number" ? { pays: money(env, cost).money } : {};
  const context = {
    controls: form.controls(view, fields),
    offer: !typos.length && say(amountOf(env, material, coins)),
    problems: (typos.length ? typos : barred).map(say),
    buttons: [
      view.button(label, () => act("buy", actor, { ...order, agreed }), {
        icon: "coins",
        primary: true,
        disabled: typos.length > 0 || (barred.length > 0 && !me().isGM),
      }),
      me().isGM &&
        view.button(text("market.give"), () => act("give", actor, order), { icon: "gift", disabled: typos.length > 0 }),
    ].filter(Boolean),
  };
  return { ruleset: material.ruleset, context };
}

export function materialsTab(window: Window, actor: string): Content {
  const form = new Form(window.refresh);
  const places = new Map(
    rulesets().map((ruleset) => [ruleset.id, { ruleset, editor: sectionEditor(window, `rules:${ruleset.id}`) }]),
  );
  return (view, env) => {
    const { ruleset: id, context } = market(view, env, actor, form);
    const { ruleset, editor } = places.get(id) ?? {};
    const here = ruleset?.settings.filter(({ place }) => place) ?? [];
    const kept = env.system.purse(actorOf(env, actor)).some(({ path }) => path.startsWith(`flags.${MODULE_ID}`));
    return {
      rows: stockRows(env, actor),
      market: context,
      place: ruleset &&
        editor && {
          controls: editor
            .controls(view, env, here, settingsOf(env, ruleset))
            .map((control) => ({ ...control, disabled: !me().isGM })),
          ...(me().isGM && editor.footer(view, env)),
          heading: t("market.place", { ruleset: ruleset.name }),
        },
      purse:
        kept &&
        [false, true].map((out) =>
          view.button(text(out ? "market.takeOut" : "market.putInto"), () => fund(actor, out), {
            icon: out ? "minus" : "plus",
          }),
        ),
    };
  };
}
