import type { HostActor } from "../../client/actors";
import { dataAt, getProperty, mapValues, type Data } from "../../common/data";

const slugOf = (name: string) =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "-")
    .replace(/[^a-z0-9-]/g, "");

/** With the system's shorthand, which is on by default, an attribute is its value. */
function shorthand({ attributes, ...fields }: Data): Data {
  const values = (table: Data): Data =>
    mapValues(table, (entry, key) => getProperty(entry, "value") ?? values(dataAt(table, key)));
  return { ...values((attributes ?? {}) as Data), ...fields };
}

/** `@items.<slug>` goes by name, so a renamed item is 0 in every formula, and the last of two namesakes wins. */
export function rollData(actor: HostActor): Data {
  const items = Object.fromEntries(actor.items.map(({ name, system }) => [slugOf(name), shorthand(system)]));
  return { ...shorthand(actor.system), items };
}
