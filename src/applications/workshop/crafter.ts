import { text } from "../../core/text";
import { hasConfirmedNumbers } from "../../domain/crafters/confirmation";
import { profileOf } from "../../domain/crafters/crafter";
import { optionsOf, pathsOf } from "../../domain/settings/options";
import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import { actorOf } from "../../model/ports/env";
import { crafterRecord } from "../../model/records/crafter";
import type { Field } from "../../rules/contract/field";
import { readFields } from "../../rules/contract/values";
import { rulesets } from "../../rules/registry";
import { act } from "../kit/act";
import { field, Form } from "../kit/form";
import type { Content, Window } from "../kit/panel";

export function crafterTab(window: Window, uuid: string): Content {
  const profiled = rulesets()
    .filter(({ profile }) => profile.length)
    .map((ruleset) => ({ ruleset, form: new Form(window.refresh) }));
  const skillsForm = new Form(window.refresh);
  const skills: Field[] = [field("skills", "bench.skills", "skills", [], { hint: text("bench.skillsHint") })];

  return (view, env) => {
    const actor = actorOf(env, uuid);
    const typed = [
      ...profiled.map(({ ruleset, form }) => ({ fields: ruleset.profile, form })),
      { fields: skills, form: skillsForm },
    ];
    const problems = typed.flatMap(({ fields, form }) => [
      ...form.read(fields).problems,
      ...readFields(fields, form.read(fields).values).problems,
    ]);
    const save = async (): Promise<void> => {
      const profiles = Object.fromEntries(
        profiled.map(({ ruleset, form }) => [ruleset.id, form.read(ruleset.profile).values]),
      );
      const named = skillsForm.read(skills).values.skills as { name: string; target: number }[] | undefined;
      if ((await act("setCrafter", uuid, { profiles, skills: named })) !== undefined)
        for (const { form } of typed) form.clear();
    };
    const isConfirmed = hasConfirmedNumbers(env, actor);
    const usual = optionsOf(env).ruleset;
    const groups = profiled
      .toSorted((a, b) => Number(b.ruleset.id === usual) - Number(a.ruleset.id === usual))
      .map(({ ruleset, form }) => {
        const controls = form.controls(view, ruleset.profile, profileOf(env, actor, ruleset)).map((control, place) => {
          const path = pathsOf(env, ruleset)[ruleset.profile[place]?.name ?? ""];
          return path ? { ...control, disabled: true, hint: t("bench.readFrom", { path: String(path) }) } : control;
        });
        return { heading: say(ruleset.name), controls };
      });
    return {
      groups: [
        { heading: t("bench.skills"), controls: skillsForm.controls(view, skills, crafterRecord.read(actor)) },
        ...groups,
      ],
      note: !isConfirmed ? t("bench.unconfirmed") : !me().isGM && t("bench.gmConfirms"),
      problems: problems.map(say),
      buttons: [
        view.button(text("form.save"), save, {
          primary: true,
          disabled: problems.length > 0 || !(typed.some(({ form }) => form.touched) || (me().isGM && !isConfirmed)),
        }),
      ],
    };
  };
}
