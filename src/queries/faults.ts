import { readMap } from "../core/records";
import { text, type Text, type Value } from "../core/text";
import { faultsOfActivities } from "../domain/activities/activities";
import { materialReading } from "../domain/inventory/stacks";
import { blueprintAt, blueprintKeys } from "../domain/items/blueprint-for";
import { conditionReading } from "../domain/items/condition";
import { faceOf, markReading } from "../domain/items/marks";
import { owedReading } from "../domain/items/owed";
import { faultsOfPlaces } from "../domain/places/faults";
import { projectFaults } from "../domain/projects/read";
import { readJournal, type Pending } from "../ledger/journal";
import { LEDGER_SETTINGS } from "../ledger/sections";
import type { Reader } from "../ledger/store";
import { WORLD } from "../ledger/transaction";
import type { Env } from "../model/ports/env";
import type { ActorData } from "../model/ports/world";
import { allowanceRecord, consentRecord, salvagesRecord } from "../model/records/approvals";
import { calendarRecord } from "../model/records/calendar";
import { crafterRecord } from "../model/records/crafter";
import { promptsRecord } from "../model/records/owed-checks";
import { MAP_SETTINGS } from "../model/records/shards";
import { shoppingRecord } from "../model/records/shopping-list";
import { harvestRecord } from "../model/records/source";

const RECORDS = [
  allowanceRecord,
  salvagesRecord,
  crafterRecord,
  calendarRecord,
  shoppingRecord,
  consentRecord,
  promptsRecord,
  harvestRecord,
];

function fault(kind: string | undefined, what: Value): Text[] {
  return kind ? [text(`stored.${kind}`, { what })] : [];
}

function journalFaults(reader: Reader, site: string): Text[] {
  return readJournal(reader, site).faults.flatMap((kind) => fault(kind, text("stored.plan")));
}

/** What is stored on an actor and cannot be read. */
export function actorFaults(env: Env, reader: Reader, actor: ActorData): Text[] {
  return [
    ...projectFaults(actor),
    ...journalFaults(reader, actor.uuid),
    ...RECORDS.flatMap((record) => fault(record.reading(actor).fault, `${actor.name}: ${record.name}`)),
    ...actor.items.flatMap((item) => {
      const kind = materialReading(item)?.fault ?? markReading(item).fault ?? owedReading(item).fault;
      const condition = conditionReading(env, item);
      if (!condition.ok) return [condition.reason];
      return kind ? fault(kind, faceOf(env, item).name) : [];
    }),
  ];
}

export function worldFaults(env: Env, reader: Reader): Text[] {
  return [
    ...[...MAP_SETTINGS, ...LEDGER_SETTINGS].flatMap((name) => fault(readMap(reader.setting(name)).fault, name)),
    ...journalFaults(reader, WORLD),
    ...blueprintKeys(env).flatMap((key) => (blueprintAt(env, key) ? [] : fault("damaged", key))),
    ...faultsOfPlaces(env),
    ...faultsOfActivities(env),
    ...env.world.actors().flatMap((actor) => actorFaults(env, reader, actor)),
  ];
}

/** Every transaction that is recorded and not done. */
export function unfinishedTransactions(env: Env, reader: Reader): Pending[] {
  return [WORLD, ...env.world.actors().map(({ uuid }) => uuid)].flatMap((site) => readJournal(reader, site).pending);
}
