import { text } from "../../core/text";
import { downtimeOf } from "../../domain/crafters/calendar";
import { MOST_DAYS, queueOf } from "../../domain/downtime/queue";
import { optionsOf } from "../../domain/settings/options";
import { say, t } from "../../foundry/words";
import { readFields } from "../../rules/contract/values";
import { act } from "../kit/act";
import { playedActors } from "../kit/actors";
import { checkbox, field, Form } from "../kit/form";
import type { Content, Window } from "../kit/panel";
import { downtimeBar } from "../project/days";

export function downtimeTab(window: Window): Content {
  const form = new Form(window.refresh);
  const days = [
    field("days", "downtime.days", "number", 7, { min: 0.1, max: MOST_DAYS, hint: text("downtime.daysHint") }),
  ];
  const clock = [field("clock", "downtime.moveClock", "boolean", false)];
  const ticked = new Map<string, boolean>();
  let running = false;

  const run = async (): Promise<void> => {
    running = true;
    window.refresh();
    await act("runParty", null, { clock: form.raw("clock") === "yes" }).finally(() => (running = false));
    window.refresh();
  };

  return (view, env) => {
    const downtime = downtimeOf(env);
    const shared = [optionsOf(env).stash, env.system.party?.()];
    const party = playedActors().map((actor) => ({
      ...actor,
      on: ticked.get(actor.value) ?? downtime?.actors.includes(actor.value) ?? !shared.includes(actor.value),
    }));
    const read = () => readFields(days, form.read(days).values);
    const problems = [...form.read(days).problems, ...read().problems];
    const grant = (): unknown =>
      act("grantTime", null, {
        days: Number(read().values.days),
        actors: party.flatMap(({ value, on }) => (on ? value : [])),
      });
    const tick = (uuid: string) => (on: boolean) => {
      ticked.set(uuid, on);
      window.refresh();
    };
    return {
      granted: downtime && {
        heading: t("downtime.granted", { count: downtime.days }),
        rows: downtime.actors
          .flatMap((uuid) => env.world.actor(uuid) ?? [])
          .map(({ uuid, name, img }) => {
            const queue = queueOf(env, uuid).map((project) => project.name);
            return {
              key: uuid,
              name,
              img,
              detail: say(queue.length ? { list: queue } : text("downtime.emptyQueue")),
              progress: downtimeBar(env, downtime, uuid),
            };
          }),
        controls: downtime.clocked ? [] : form.controls(view, clock),
        buttons: [
          view.button(text(running ? "downtime.running" : "downtime.runParty"), run, {
            icon: "play",
            primary: true,
            disabled: running,
          }),
          view.button(text("downtime.end"), () => act("grantTime", null, { days: 0, actors: [] }), { icon: "stop" }),
        ],
      },
      controls: [
        ...form.controls(view, days),
        ...party.map(({ value, label, on }, place) => checkbox(view, `party${place}`, label, on, tick(value))),
      ],
      problems: problems.map(say),
      buttons: [
        view.button(text("downtime.grant"), grant, {
          icon: "calendar-plus",
          primary: !downtime,
          disabled: problems.length > 0,
        }),
      ],
    };
  };
}
