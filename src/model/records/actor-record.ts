import type * as v from "valibot";
import { flagOf, flagPath } from "../../core/flags";
import { recordKind, type Migration, type Reading, type RecordKind } from "../../core/records";
import { refuse } from "../../core/refusal";
import type { Context } from "../ports/context";
import { actorOf } from "../ports/env";
import type { ActorData } from "../ports/world";

/** A record that an actor keeps whole, as JSON, in one flag. */
export interface ActorRecord<T> {
  name: string;
  kind: RecordKind<T>;
  reading(actor: ActorData): Reading<T>;
  /** Blank when it is absent or cannot be read. */
  read(actor: ActorData): T;
  /** Refuses rather than write over what cannot be read. */
  write(context: Context, actor: string, record: T): void;
}

export function actorRecord<T extends object>(
  name: string,
  schema: v.GenericSchema<unknown, T>,
  blank: NoInfer<T>,
  ...migrations: Migration[]
): ActorRecord<T> {
  const kind = recordKind(schema, ...migrations);
  const reading = (actor: ActorData): Reading<T> => {
    const raw = flagOf(actor.source, name);
    return raw === undefined ? { value: blank } : kind.read(raw);
  };
  return {
    name,
    kind,
    reading,
    read: (actor) => reading(actor).value ?? blank,
    write(context, uuid, record) {
      const actor = actorOf(context, uuid);
      const { fault } = reading(actor);
      if (fault) refuse(`stored.${fault}`, { what: `${actor.name}: ${name}` });
      context.world.set(actor, { [flagPath(name)]: kind.json(record) });
    },
  };
}
