import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { deletedAt } from "../../domain/blueprints/archive";
import { describeDifference } from "../../domain/blueprints/compare";
import { blankBlueprint, NEED_LISTS, ownFields } from "../../domain/blueprints/patch";
import { storedAt } from "../../domain/blueprints/saving";
import { unmeetable } from "../../domain/blueprints/unmeetable";
import { valuesFor } from "../../domain/blueprints/values";
import { blueprintAt, keyToEdit, withLiveNames } from "../../domain/items/blueprint-for";
import { loadEntries } from "../../domain/items/identity";
import { faceOf, plainName } from "../../domain/items/marks";
import { isGranted } from "../../domain/settings/grants";
import { optionsOf } from "../../domain/settings/options";
import { notify } from "../../foundry/chat";
import { say, t } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import type { Env } from "../../model/ports/env";
import type { Blueprint } from "../../model/records/blueprint";
import { act } from "../kit/act";
import { playedActors } from "../kit/actors";
import { checkbox, field, Form } from "../kit/form";
import { openWindow, type Content, type Window } from "../kit/panel";
import type { Button, View } from "../kit/view";
import { Edits, optionalFields } from "./edits";
import { needsEditor } from "./needs";

const ALLOWED = [field("allowed", "blueprint.allowed", "boolean", false, { hint: text("blueprint.allowedHint") })];

interface Notice {
  key: string;
  line: string;
  buttons: Button[];
  /** Nothing can be saved until it is answered. */
  blocks: boolean;
}

function editorContent(window: Window, key: string, opened: Blueprint, face: object): Content {
  const edits = new Edits(opened, optionsOf(liveEnv()).ruleset, window.refresh);
  const editors = NEED_LISTS.map((name) => needsEditor(name, edits.lists[name], window.refresh));
  const grants = new Form(window.refresh);
  /** Only the boxes that were clicked here, so that a save leaves the others as they are by then. */
  const learned = new Map<string, boolean>();
  let existed = false;

  const thenRefresh = (change: () => unknown) => (): void => {
    change();
    window.refresh();
  };

  /** Takes in what has been saved elsewhere, or else says why the GM must decide. */
  function catchUp(view: View, env: Env): Notice | undefined {
    const stored = blueprintAt(env, key);
    const saved = withLiveNames(env, key, stored ?? blankBlueprint(opened.name));
    if (stored === null) {
      return { key: "damaged", line: t("stored.damaged", { what: opened.name }), buttons: [], blocks: true };
    }
    if (!stored && deletedAt(env, key)) {
      const restore = () => act("saveBlueprint", null, { key, restore: true });
      const buttons = [view.button(text("blueprint.restore"), restore, { icon: "rotate-left" })];
      if (!existed) edits.follow(saved);
      return { key: "deleted", line: t("blueprint.wasDeleted"), buttons, blocks: existed };
    }
    existed = stored !== undefined;
    const clashes = edits.clashesWith(saved).map(describeDifference);
    if (!clashes.length) {
      edits.follow(saved);
      return undefined;
    }
    const keep = thenRefresh(() => edits.follow(saved));
    const discard = thenRefresh(() => edits.discard(saved));
    const buttons = [view.button(text("blueprint.keepMine"), keep), view.button(text("blueprint.dropMine"), discard)];
    return { key: "clash", line: t("blueprint.clash", { changes: { list: clashes } }), buttons, blocks: true };
  }

  return (view, env) => {
    const notice = catchUp(view, env);
    const before = storedAt(env, key);
    const needs = editors.map((editor) => editor(view, env));
    const draft = edits.read();
    const problems: Text[] = [
      ...draft.problems,
      ...(draft.blueprint ? unmeetable(env, draft.blueprint) : []),
      ...needs.flatMap(({ unadded }) => (unadded ? text("blueprint.unadded", { name: unadded }) : [])),
    ];

    const save = async (): Promise<void> => {
      const { blueprint } = edits.read();
      if (!blueprint) return;
      const allowed = grants.read(ALLOWED).values.allowed as boolean | undefined;
      const learn = [...learned.keys()].filter((actor) => learned.get(actor));
      const forget = [...learned.keys()].filter((actor) => !learned.get(actor));
      const done = await act("saveBlueprint", null, { key, blueprint, before, allowed, learn, forget });
      if (done !== undefined) window.close();
    };
    const remove = async (): Promise<void> => {
      if ((await act("saveBlueprint", null, { key, blueprint: null, before })) === undefined) return;
      notify("info", t("blueprint.deleted", { name: edits.base.name }));
      window.close();
    };
    const learners = playedActors().map(({ value: actor, label }, place) => {
      const knows = learned.get(actor) ?? isGranted(env, "learned", actor, key);
      return checkbox(view, `learned${place}`, label, knows, (on) => {
        learned.set(actor, on);
        window.refresh();
      });
    });

    const disabled = problems.length > 0 || notice?.blocks;
    return {
      ...face,
      name: edits.base.name,
      notices: notice ? [notice] : [],
      controls: [
        ...edits.own.controls(view, ownFields(), edits.base),
        ...grants.controls(view, ALLOWED, { allowed: isGranted(env, "allowed", key) }),
      ],
      needs,
      ruleset: say(edits.ruleset.name),
      job: edits.job.controls(view, optionalFields(edits.ruleset), valuesFor(edits.base, edits.ruleset, true)),
      learners,
      problems: problems.map(say),
      buttons: [
        view.button(text("form.save"), save, { icon: "floppy-disk", primary: true, disabled }),
        ...(before === null ? [] : [view.button(text("blueprint.delete"), remove, { icon: "trash" })]),
      ],
    };
  };
}

/** A character's copy of an item shares the blueprint of what it was copied from. */
export async function openBlueprint(uuid: string): Promise<void> {
  const env = liveEnv();
  const item = await env.world.item(uuid);
  if (item) await loadEntries(env, [item]);
  const key = item ? keyToEdit(env, item) : uuid;
  const stored = withLiveNames(env, key, blueprintAt(env, key) ?? blankBlueprint(item ? plainName(item) : key));
  const options = {
    key: `blueprint ${key}`,
    title: text("blueprint.title", { name: stored.name }),
    icon: "scroll",
    template: "blueprint",
    width: 620,
    height: 640,
  };
  return openWindow(options, (window) =>
    me().isGM ? editorContent(window, key, stored, item ? faceOf(env, item) : {}) : () => refuse("workshop.gmOnly"),
  );
}
