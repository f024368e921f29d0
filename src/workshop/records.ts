import type * as v from "valibot";
import { flagOf, flagPath } from "../ledger/paths";
import { readStored, toStored, type Reading } from "../ledger/stored";
import { refuse } from "../rules/text";
import { actorOf } from "./env";
import type { Context } from "./orders/context";
import type { ActorData } from "./world";

/** A record that an actor keeps whole, as JSON, in one flag. */
export interface ActorRecord<T> {
  name: string;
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
): ActorRecord<T> {
  const reading = (actor: ActorData): Reading<T> => {
    const raw = flagOf(actor.source, name);
    return raw === undefined ? { value: blank } : readStored(name, schema, raw);
  };
  return {
    name,
    reading,
    read: (actor) => reading(actor).value ?? blank,
    write(context, uuid, record) {
      const actor = actorOf(context, uuid);
      const { fault } = reading(actor);
      if (fault) refuse(`stored.${fault}`, { what: `${actor.name}: ${name}` });
      context.world.set(actor, { [flagPath(name)]: toStored(record) });
    },
  };
}
