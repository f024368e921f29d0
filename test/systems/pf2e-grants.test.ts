import { beforeEach, expect, it } from "vitest";
import { idFor } from "../host";
import { WREN } from "../rig";
import { actorAt, configure, itemsNamed, owedBy } from "../rig/steps";
import { freshTable } from "../rig/table";

const table = freshTable({ system: "pf2e" });

const feat = (name: string, more: object = {}, rules: object[] = []) => ({
  _id: idFor(name),
  name,
  type: "feat",
  system: { slug: name.toLowerCase(), rules },
  ...more,
});

const feats = () => actorAt(table.gm, WREN).items.contents.flatMap(({ type, name }) => (type === "feat" ? name : []));

beforeEach(async () => {
  const grant = { key: "GrantItem", flag: "knack", reevaluateOnUpdate: true, predicate: ["feat:apprentice"] };
  const granted = { flags: { pf2e: { itemGrants: { knack: { id: idFor("Knack") } } } } };
  const items = [feat("Apprentice"), feat("Guildsman", granted, [grant]), feat("Knack")];
  await actorAt(table.gm, WREN).createEmbeddedDocuments("Item", items, { keepId: true });
});

it("loses a granted feat in the stand-in's pf2e when an actor's update names one item", async () => {
  const [pistol] = itemsNamed(table.gm, WREN, "Clockwork Pistol");
  await actorAt(table.gm, WREN).update({ items: [{ _id: pistol.id, "flags.world.note": "a" }] });
  expect(feats()).toEqual(["Apprentice", "Guildsman"]);
});

it("keeps granted feats through steps that change only one item's flags", async () => {
  const { gm, player1 } = table;
  await configure(gm, "world", { reliability: "prompt", allGear: true });
  const [pistol] = itemsNamed(gm, WREN, "Clockwork Pistol");
  // The first owed check also sets the item apart from its stack. The second changes only a flag.
  for (const id of ["firstCheck000000", "secondCheck00000"]) {
    await player1.do("wear", WREN, { item: pistol.id, event: { kind: "check" } }, id);
  }
  expect(owedBy(gm, WREN)).toHaveLength(2);
  expect(feats()).toEqual(["Apprentice", "Guildsman", "Knack"]);
});
