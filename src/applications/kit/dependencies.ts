import { reader } from "../../foundry/store";
import { liveEnv } from "../../foundry/world";
import type { Reader } from "../../ledger/store";
import type { Env } from "../../model/ports/env";
import type { World } from "../../model/ports/world";
import { changeCount, changedSince, settingTopic, topicOf, TOPICS } from "./changes";

/** The world for one query. It notes all that is read through it, so its view knows when to look again. */
export interface ViewEnv extends Env {
  reader: Reader;
  /** For what is read some other way. */
  dependOn(...topics: string[]): void;
  topics: ReadonlySet<string>;
  isStale(): boolean;
}

function recording(world: World, note: (topic: string) => void): World {
  function noting<Args extends unknown[], Result>(read: (...args: Args) => Result, topic: (...args: Args) => string) {
    return (...args: Args): Result => {
      note(topic(...args));
      return read(...args);
    };
  }
  return {
    ...world,
    actor: noting(world.actor, topicOf),
    actors() {
      const actors = world.actors();
      note(TOPICS.roster);
      for (const { uuid } of actors) note(topicOf(uuid));
      return actors;
    },
    carried: noting(world.carried, topicOf),
    item: noting(world.item, topicOf),
    peek: noting(world.peek, topicOf),
    namesakes: noting(world.namesakes, () => TOPICS.entries),
    contents: noting(world.contents, ({ uuid }) => topicOf(uuid)),
    worldItems: noting(world.worldItems, () => TOPICS.entries),
    catalogue() {
      for (const topic of [TOPICS.entries, settingTopic("options"), settingTopic("blueprints")]) note(topic);
      return world.catalogue();
    },
    characters: noting(world.characters, () => TOPICS.roster),
    users: noting(world.users, () => TOPICS.users),
    owns: noting(world.owns, (_, uuid) => topicOf(uuid)),
    observes: noting(world.observes, (_, uuid) => topicOf(uuid)),
    lists: noting(world.lists, (_, uuid) => topicOf(uuid)),
    tokensOf: noting(world.tokensOf, topicOf),
    actorsOnScene() {
      const actors = world.actorsOnScene();
      note(TOPICS.scenes);
      for (const { uuid } of actors) note(topicOf(uuid));
      return actors;
    },
    scenes: noting(world.scenes, () => TOPICS.scenes),
    hasTable: noting(world.hasTable, () => TOPICS.scenes),
    clock: noting(world.clock, () => "core.time"),
    sees: noting(world.sees, (_, { uuid }) => topicOf(uuid)),
    edits: noting(world.edits, (_, { uuid }) => topicOf(uuid)),
    setting: noting(world.setting, settingTopic),
    combat: noting(world.combat, () => TOPICS.combat),
  };
}

export function viewEnv(): ViewEnv {
  const since = changeCount();
  // The game system's adapter reads its setting for itself.
  const topics = new Set([TOPICS.everything, settingTopic("system")]);
  const dependOn = (...more: string[]): void => more.forEach((topic) => topics.add(topic));
  const live = liveEnv();
  const world = recording(live.world, (topic) => topics.add(topic));
  const read: Reader["read"] = (uuid) => {
    topics.add(topicOf(uuid));
    return reader.read(uuid);
  };
  return {
    ...live,
    world,
    reader: { read, setting: world.setting },
    dependOn,
    topics,
    isStale: () => changedSince(since, topics),
  };
}

/** A costly part of a view, worked out again only when its key, or something that it read, has changed. */
export class Cached<T> {
  #last?: { key: string; env: ViewEnv; value: T };

  async get(outer: ViewEnv, key: string, compute: (env: ViewEnv) => T | Promise<T>): Promise<T> {
    let last = this.#last;
    if (last?.key !== key || last.env.isStale()) {
      const env = viewEnv();
      last = { key, env, value: await compute(env) };
      this.#last = last;
    }
    outer.dependOn(...last.env.topics);
    return last.value;
  }
}
