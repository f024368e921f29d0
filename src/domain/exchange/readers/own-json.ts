import * as v from "valibot";
import { valueAt } from "../../../core/paths";
import { refuse } from "../../../core/refusal";
import { text } from "../../../core/text";
import { MOST_ACTIVITIES } from "../../../model/records/activity";
import { MOST_PLACES } from "../../../model/records/place";
import { ItemToCreate } from "../../places/item-maker";
import { FILE_VERSION } from "../files";
import { jsonRow } from "../rows";
import { importFile, mustFit, type ImportFile, type ReadContext } from "./reader";

// The module's own JSON export.

const Entries = v.optional(v.custom<unknown[]>(Array.isArray), []);
const Version = v.union([v.number(), v.pipe(v.string(), v.digits())]);
const LISTS = { blueprints: Entries, items: Entries, places: Entries, harvestRules: Entries, activities: Entries };
const File = v.object({ format: v.optional(Version, FILE_VERSION), ...LISTS });

export function readOwnJson({ locale }: ReadContext, json: unknown): ImportFile {
  const given = Array.isArray(json) ? { blueprints: json } : json;
  const file = v.safeParse(File, given);
  if (!file.success || !Object.keys(LISTS).some((list) => valueAt(given, list))) refuse("exchange.badJson");
  const { format, blueprints, items, ...lists } = file.output;
  if (Number(format) > FILE_VERSION) refuse("stored.newer", { what: text("exchange.file") });
  mustFit(blueprints.length + items.length);
  if (lists.places.length > MOST_PLACES) refuse("places.tooMany", { limit: MOST_PLACES });
  if (lists.activities.length > MOST_ACTIVITIES) refuse("activity.tooMany", { limit: MOST_ACTIVITIES });
  return importFile({
    ...lists,
    rows: blueprints.map((entry, place) => jsonRow(entry, place + 1, locale)),
    items: items.map((item, place) =>
      v.is(ItemToCreate, item) ? item : refuse("exchange.badItem", { line: String(place + 1) }),
    ),
  });
}
