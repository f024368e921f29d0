import { text } from "../../core/text";
import { cannotWork } from "../../domain/inventory/stash";
import { knowsOf } from "../../domain/users/known-actors";
import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import type { Env } from "../../model/ports/env";
import type { Job, Ruleset } from "../../rules/contract/ruleset";
import { knownActors } from "../kit/actors";
import { picker } from "../kit/form";
import type { View } from "../kit/view";

export type Crew = { uuid: string; role: string }[];

/** The crew partial's context. People are picked from a list or dropped on it. */
export function crewView(
  view: View,
  env: Env,
  lead: string,
  { ruleset, job }: { ruleset: Ruleset; job: Job },
  crew: Crew,
  set: (crew: Crew) => void,
): object | undefined {
  const roles = ruleset.roles(job).map(({ id, label }) => ({ value: id, label: say(label) }));
  if (!roles.length && !crew.length) return undefined;
  const isFree = (uuid: string): boolean => uuid !== lead && !crew.some((member) => member.uuid === uuid);
  const add = (uuid: string): void =>
    void (env.world.actor(uuid) && knowsOf(env, me(), uuid) && isFree(uuid) && set([...crew, { uuid, role: "" }]));
  const members = crew.map((member, place) => {
    const name = env.world.actor(member.uuid)?.name ?? "";
    const recast = (role: string): void => set(crew.with(place, { ...member, role }));
    return {
      key: member.uuid,
      name,
      role: roles.length > 1 && picker(view, `role${place}`, name, roles, member.role, recast),
      remove: view.button(text("crew.remove"), () => set(crew.toSpliced(place, 1)), {
        icon: "xmark",
        bare: true,
        about: name,
      }),
    };
  });
  const options = [
    { value: "", label: t("crew.pick") },
    ...knownActors().filter(({ value }) => isFree(value) && !cannotWork(env, value).length),
  ];
  return { members, drop: view.drop(add), add: picker(view, "crew", t("crew.add"), options, "", add) };
}
