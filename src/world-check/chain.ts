import { renderView } from "../applications/kit/templates";
import { settingMap } from "../core/records";
import { text } from "../core/text";
import { expect, present, type WorldCheck } from "../foundry/checks/check";
import { hireSmith } from "../foundry/checks/smith";
import { t } from "../foundry/words";
import { me } from "../foundry/world";
import { DEFAULT_JOB_INPUT } from "../model/records/job-input";
import { chainView } from "../queries/craft/chain";
import { craftStateFor } from "../queries/craft/state";

/** The Craft form shows a chain only for a blueprint. The smith's is kept in memory, so no window could open on it. */
export const CHAIN_CHECK: WorldCheck = {
  name: text("check.chain"),
  async run(scratch) {
    const smith = await hireSmith(scratch);
    const ingredient = { count: 1, any: [{ uuid: smith.entry, name: t("check.scratchItem") }] };
    const blueprint = { name: t("check.scratchItem"), ruleset: "recipe", ingredients: [ingredient] };
    const env = smith.env();
    const blueprints = settingMap.json({ [smith.entry]: blueprint });
    const setting = (name: string): string => (name === "blueprints" ? blueprints : env.world.setting(name));
    const craftState = await craftStateFor({ ...env, world: { ...env.world, setting } }, me(), {
      jobInput: { ...DEFAULT_JOB_INPUT, item: smith.entry },
      typed: {},
      own: [{ value: smith.actor, label: t("check.scratch") }],
      known: [],
      isOnShoppingList: false,
    });
    const html = await renderView(
      "craft/chain",
      chainView(craftState, present(craftState.chain, "chain"), () => undefined),
    );
    expect(html.includes(t("chain.total.steps")), true);
  },
};
