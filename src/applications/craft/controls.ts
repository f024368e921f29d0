import { text } from "../../core/text";
import { stashFor } from "../../domain/inventory/stash";
import { optionsOf } from "../../domain/settings/options";
import { isAttended } from "../../domain/users/users";
import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import type { Spec } from "../../model/records/spec";
import { rulesets } from "../../rules/registry";
import { knownActors } from "../kit/actors";
import { checkbox, picker, type Control } from "../kit/form";
import type { View } from "../kit/view";
import type { Sheet } from "./footer";

export type Change = (changes: Partial<Spec>) => void;

/** The name, picture and target of a project that need not make anything. */
export function identity(view: View, { spec, source }: Sheet, change: Change): object {
  const name: Control = {
    id: view.id("name"),
    label: t("craft.name"),
    value: spec.name || source?.item.source.name,
    input: view.input(({ value }) => change({ name: value })),
  };
  const browse = (): unknown =>
    new foundry.applications.apps.FilePicker.implementation({
      type: "image",
      current: spec.img,
      callback: (img) => change({ img }),
    }).render(true);
  const known = knownActors();
  const dropped =
    spec.target && !known.some(({ value }) => value === spec.target)
      ? [{ value: spec.target, label: String(fromUuidSync(spec.target)?.name ?? "") }]
      : [];
  const targets = [{ value: "", label: t("craft.noTarget") }, ...dropped, ...known];
  return {
    controls: [
      name,
      {
        ...picker(view, "target", t("craft.target"), targets, spec.target, (target) => change({ target })),
        hint: t("craft.targetHint"),
      },
    ],
    buttons: [view.button(text("craft.picture"), browse, { icon: "image" })],
    drop: view.drop((uuid, type) =>
      type === "Item" && !uuid.includes("Actor.") ? change({ item: uuid }) : change({ target: uuid }),
    ),
    product: !source && t("craft.dropProduct"),
  };
}

export function whoAndHow(
  view: View,
  { env, lead, leads, spec, source, appraisal }: Sheet,
  change: Change,
  setLead: (uuid: string) => void,
): Control[] {
  const offered = rulesets()
    .filter(({ needsItem }) => source || !needsItem)
    .map(({ id, name }) => ({ value: id, label: say(name) }));
  const free =
    spec.task === "craft" && offered.length > 1 && (me().isGM || !source || optionsOf(env).otherRulesets !== "no");
  const stash = env.world.actor(stashFor(env, lead) ?? "")?.name;
  const drawing = checkbox(
    view,
    "fromStash",
    t("craft.fromStash", { name: stash ?? "" }),
    spec.fromStash,
    (fromStash) => change({ fromStash }),
  );
  return [
    picker(view, "lead", t("craft.character"), leads, lead, setLead),
    ...(free
      ? [
          picker(view, "ruleset", t("craft.ruleset"), offered, appraisal.ruleset.id, (ruleset) =>
            change({ ruleset, crew: [] }),
          ),
        ]
      : []),
    ...(stash
      ? [isAttended(env) ? drawing : { ...drawing, checked: false, disabled: true, hint: t("craft.stashNeedsGM") }]
      : []),
    ...(stash && source && spec.task === "craft"
      ? [checkbox(view, "toStash", t("craft.toStash", { name: stash }), spec.toStash, (toStash) => change({ toStash }))]
      : []),
  ];
}
