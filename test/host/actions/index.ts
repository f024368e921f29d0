import type { HostActor } from "../client/actors";
import type { Client } from "../client/client";
import { postMessage } from "../client/messages";
import type { HostToken } from "../client/scenes";
import type { SystemId } from "../common/protocol";
import { enchant } from "../systems/dnd5e/enchant";
import { runItemMacro } from "../systems/dnd5e/inventory";
import { revertForm, transform } from "../systems/dnd5e/transform";
import { attachItem } from "../systems/pf2e/inventory";
import { dropItem, duplicateItem, importItem } from "./copies";
import { pileTransfer } from "./item-piles";
import { listenForMidi, midiDamage } from "./midi-qol";

/** What a user does outside the module: through Foundry, the game system or another module. */
export function createActions(host: Client) {
  function only<Given extends unknown[], Result>(system: SystemId, action: (...given: Given) => Promise<Result>) {
    return async (...given: Given): Promise<Result> => {
      if (host.system.id !== system) throw new Error(`Only ${system} can do that.`);
      return action(...given);
    };
  }

  /** Selects a token on the canvas, or none. */
  function controlToken(token: HostToken | null): void {
    if (token && !token.isOwner) throw new Error(`You do not own ${token.name}.`);
    if (token?.hidden && !host.user.isGM) throw new Error(`You cannot see ${token.name}.`);
    host.canvas.tokens.controlled = token ? [token.object] : [];
  }

  /** Rolls in chat with the actor's roll data, and gives the total. */
  async function rollFormula(actor: HostActor, formula: string): Promise<number> {
    const roll = await new host.Roll(formula, host.system.rollData?.(actor) ?? actor.system).evaluate();
    await postMessage(host, actor, { rolls: [roll] });
    return Number(roll.total);
  }

  listenForMidi(host);
  return {
    ...host.system.actions,
    controlToken,
    rollFormula,
    dropItem,
    duplicateItem,
    importItem,
    pileTransfer,
    runItemMacro: only("dnd5e", (name: string) => runItemMacro(host, name)),
    enchant: only("dnd5e", enchant),
    transform: only("dnd5e", transform),
    revertForm: only("dnd5e", revertForm),
    midiDamage: only("dnd5e", midiDamage),
    attachItem: only("pf2e", attachItem),
  };
}

export type SeatActions = ReturnType<typeof createActions>;
