import type { HostActor } from "../../client/actors";
import { listAt, textAt, type Data } from "../../common/data";

/**
 * pf2e tests each `GrantItem` rule that has `reevaluateOnUpdate` against a copy of the actor with the update applied. In
 * that copy an `items` array is the whole list, so the feats that it leaves out no longer meet any predicate.
 */
export async function reevaluateGrants(actor: HostActor, changes: Data): Promise<void> {
  const items = listAt(changes.items ? changes : actor._source, "items");
  const options = items.map((item) => `${textAt(item, "type")}:${textAt(item, "system.slug")}`);
  const lapsed = actor.items.contents.flatMap(({ _source: granter }) =>
    listAt(granter, "system.rules")
      .filter(({ key, reevaluateOnUpdate }) => key === "GrantItem" && reevaluateOnUpdate)
      .filter((rule) => !listAt<string>(rule, "predicate").every((option) => options.includes(option)))
      .map((rule) => textAt(granter, `flags.pf2e.itemGrants.${textAt(rule, "flag")}.id`)),
  );
  await actor.deleteEmbeddedDocuments(
    "Item",
    lapsed.filter((id) => actor.items.has(id)),
  );
}
