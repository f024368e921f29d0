import * as v from "valibot";
import { say } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import type { Field } from "../../rules/field";
import { findRuleset } from "../../rules/registry";
import { refuse, text, type Values } from "../../rules/text";
import { Blueprint, blueprintAt, keyFor } from "../../workshop/blueprints/blueprint";
import { blueprintProblems } from "../../workshop/blueprints/commands";
import { checkedRow, ownFields } from "../../workshop/exchange/rows";
import { faceOf } from "../../workshop/items/marks";
import { originalOf } from "../../workshop/job/load";
import { isGranted } from "../../workshop/settings/grants";
import { optionsOf, rulesetOf } from "../../workshop/settings/options";
import { act } from "../kit/act";
import { playedActors } from "../kit/actors";
import { checkbox, field, Form } from "../kit/form";
import { openWindow, type Content, type Window } from "../kit/panel";
import { needsEditor, needsOf, rowsOf } from "./needs";

function editorContent(window: Window, key: string, stored: Blueprint, face: object): Content {
  const [own, job] = [new Form(window.refresh), new Form(window.refresh)];
  const lists = { ingredients: rowsOf(stored.ingredients), tools: rowsOf(stored.tools) };
  const editors = (["ingredients", "tools"] as const).map((name) => needsEditor(name, lists[name], window.refresh));
  const learned = new Map<string, boolean>();
  const allowedField = [
    field("allowed", "blueprint.allowed", "boolean", false, { hint: text("blueprint.allowedHint") }),
  ];

  return (view, env) => {
    const ruleset = findRuleset(own.raw("ruleset") ?? stored.ruleset) ?? rulesetOf(optionsOf(env).ruleset);
    // A blueprint says only what it corrects, so every field may be left blank.
    const jobFields = ruleset
      .fields()
      .filter(({ from, type }) => from !== "crafter" || type === "skills")
      .map((one): Field => ({ ...one, initial: null }));
    const read = (): ReturnType<typeof checkedRow> => {
      const [mine, theirs] = [own.read(ownFields()), job.read(jobFields)];
      const fields = Object.fromEntries(
        Object.entries({ ...stored.fields, ...theirs.values }).filter(([, value]) => value !== null),
      );
      const raw = {
        ...stored,
        ...mine.values,
        fields,
        ingredients: needsOf(lists.ingredients),
        tools: needsOf(lists.tools),
      };
      const row = checkedRow(0, key, { ...raw, ruleset: raw.ruleset ?? "" }, [...mine.problems, ...theirs.problems]);
      return { ...row, problems: row.blueprint ? blueprintProblems(row.blueprint) : row.problems };
    };
    const party = playedActors().map((actor) => ({
      ...actor,
      on: learned.get(actor.value) ?? isGranted(env, "learned", actor.value, key),
    }));
    const teach = (uuid: string) => (on: boolean) => {
      learned.set(uuid, on);
      window.refresh();
    };
    const save = async (blueprint: Blueprint | null | undefined): Promise<void> => {
      const allowed = own.read(allowedField).values.allowed as boolean | undefined;
      const learnedBy = blueprint ? party.flatMap(({ value, on }) => (on ? value : [])) : [];
      if (
        blueprint !== undefined &&
        (await act("saveBlueprint", null, { key, blueprint, allowed, learnedBy })) !== undefined
      )
        window.close();
    };
    const needs = editors.map((editor) => editor(view, env));
    const problems = [
      ...read().problems,
      ...needs.flatMap(({ unadded }) => (unadded ? text("blueprint.unadded", { name: unadded }) : [])),
    ];
    return {
      ...face,
      controls: [
        ...own.controls(view, ownFields(), stored as Values),
        ...own.controls(view, allowedField, { allowed: isGranted(env, "allowed", key) }),
      ],
      needs,
      ruleset: say(ruleset.name),
      job: job.controls(view, jobFields, stored.fields),
      learners: party.map(({ value, label, on }, place) => checkbox(view, `learned${place}`, label, on, teach(value))),
      problems: problems.map(say),
      buttons: [
        view.button(text("form.save"), () => save(read().blueprint), {
          icon: "floppy-disk",
          primary: true,
          disabled: problems.length > 0,
        }),
        ...(blueprintAt(env, key) === undefined
          ? []
          : [view.button(text("blueprint.delete"), () => save(null), { icon: "trash" })]),
      ],
    };
  };
}

/** A character's copy of an item shares the blueprint of what it was copied from. */
export async function openBlueprint(uuid: string): Promise<void> {
  const env = liveEnv();
  const item = await env.world.item(uuid);
  const key =
    (item && (item.actor ? (keyFor(env, item) ?? (await originalOf(env, me(), item))?.uuid) : keyFor(env, item))) ??
    uuid;
  const stored = blueprintAt(env, key) ?? v.parse(Blueprint, { name: item?.source.name.slice(0, 300) ?? key });
  const options = {
    key: `blueprint ${key}`,
    title: text("blueprint.title", { name: stored.name }),
    icon: "scroll",
    template: "blueprint",
    width: 620,
    height: 640,
  };
  return openWindow(options, (window) =>
    me().isGM
      ? editorContent(window, key, stored, { ...(item && faceOf(env, item)), name: stored.name })
      : () => refuse("workshop.gmOnly"),
  );
}
