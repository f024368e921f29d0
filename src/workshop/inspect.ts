import { readJournal, type Pending } from "../ledger/journal";
import { WORLD } from "../ledger/plan";
import type { Reader } from "../ledger/store";
import { LEDGER_SETTINGS, readMap } from "../ledger/stored";
import { text, type Text, type Value } from "../rules/text";
import { blueprintAt, blueprintKeys } from "./blueprints/blueprint";
import { crafterRecord } from "./crafter/record";
import { calendarRecord } from "./downtime/calendar";
import type { Env } from "./env";
import { plansRecord } from "./goods/plans";
import { salvagesRecord } from "./goods/salvage";
import { materialReading } from "./goods/stacks";
import { readCondition } from "./items/condition";
import { faceOf, markReading } from "./items/marks";
import { owedReading, promptsRecord } from "./items/owed";
import { allowanceRecord } from "./job/allowance";
import { consentRecord } from "./project/consent";
import { projectFaults } from "./project/lookup";
import { MAP_SETTINGS } from "./settings/shards";
import type { ActorData } from "./world";

const RECORDS = [
  allowanceRecord,
  salvagesRecord,
  crafterRecord,
  calendarRecord,
  plansRecord,
  consentRecord,
  promptsRecord,
];

function fault(kind: string | undefined, what: Value): Text[] {
  return kind ? [text(`stored.${kind}`, { what })] : [];
}

function journalFaults(reader: Reader, place: string): Text[] {
  return readJournal(reader, place).faults.flatMap((kind) => fault(kind, text("stored.plan")));
}

/** What is stored on an actor and cannot be read. */
export function actorFaults(env: Env, reader: Reader, actor: ActorData): Text[] {
  return [
    ...projectFaults(actor),
    ...journalFaults(reader, actor.uuid),
    ...RECORDS.flatMap((record) => fault(record.reading(actor).fault, `${actor.name}: ${record.name}`)),
    ...actor.items.flatMap((item) => {
      const kind = materialReading(item)?.fault ?? markReading(item).fault ?? owedReading(item).fault;
      const condition = readCondition(env, item);
      if ("key" in condition) return [condition];
      return kind ? fault(kind, faceOf(env, item).name) : [];
    }),
  ];
}

export function worldFaults(env: Env, reader: Reader): Text[] {
  return [
    ...[...MAP_SETTINGS, ...LEDGER_SETTINGS].flatMap((name) => fault(readMap(name, reader.setting(name)).fault, name)),
    ...journalFaults(reader, WORLD),
    ...blueprintKeys(env).flatMap((key) => (blueprintAt(env, key) ? [] : fault("damaged", key))),
    ...env.world.actors().flatMap((actor) => actorFaults(env, reader, actor)),
  ];
}

/** Every plan that is recorded and not done. */
export function unfinishedPlans(env: Env, reader: Reader): Pending[] {
  return [WORLD, ...env.world.actors().map(({ uuid }) => uuid)].flatMap((place) => readJournal(reader, place).pending);
}
