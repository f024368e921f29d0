import { dataAt, listAt, textAt, type Data } from "../common/data";
import type { HostActor, HostUser } from "./actors";
import type { Client } from "./client";
import { HostDocument } from "./document";
import type { HostRoll } from "./roll";

/** Each generation's setting, which is also its create option, and its names for public, GM, blind and self. */
export const ROLL_MODES = {
  13: { setting: "rollMode", modes: ["publicroll", "gmroll", "blindroll", "selfroll"] },
  14: { setting: "messageMode", modes: ["public", "gm", "blind", "self"] },
} as const;

export class HostMessage extends HostDocument {
  get author(): HostUser | null {
    return this.host.users.get(textAt(this._source, "author")) ?? null;
  }

  get isAuthor(): boolean {
    return this.author === this.host.user;
  }

  get content(): string {
    return textAt(this._source, "content");
  }

  get flavor(): string {
    return textAt(this._source, "flavor");
  }

  get speaker(): Data {
    return dataAt(this._source, "speaker");
  }

  get speakerActor(): HostActor | null {
    return speakerActor(this.host, this.speaker);
  }

  get timestamp(): number {
    return Number(this._source.timestamp ?? 0);
  }

  get whisper(): string[] {
    return listAt<string>(this._source, "whisper");
  }

  get blind(): boolean {
    return this._source.blind === true;
  }

  get rolls(): HostRoll[] {
    const { Roll, system } = this.host;
    const rolls = listAt<string>(this._source, "rolls").map((json) => Roll.fromData(JSON.parse(json) as Data));
    for (const roll of rolls) system.extendRoll?.(roll);
    return rolls;
  }

  get isRoll(): boolean {
    return listAt(this._source, "rolls").length > 0;
  }

  /** Everyone sees that a private roll was made. A GM does not see whispers between others. */
  override get visible(): boolean {
    return this.isRoll || this.isAuthor || this.#addressed;
  }

  /** `blind` hides a message from its author only when it holds a roll. */
  get isContentVisible(): boolean {
    return this.#addressed || (this.isAuthor && !(this.blind && this.isRoll));
  }

  get #addressed(): boolean {
    return !this.whisper.length || this.whisper.includes(this.host.user.id);
  }
}

export function speakerActor(host: Client, speaker: Data): HostActor | null {
  const at = (key: string) => textAt(speaker, key);
  return host.scenes.get(at("scene"))?.tokens.get(at("token"))?.actor ?? host.actors.get(at("actor")) ?? null;
}

export interface SpeakerOptions {
  actor?: HostActor | null;
  alias?: string;
}

/** With no actor it takes the selected token, even a hidden one, and then the user's character. */
export function getSpeaker(host: Client, { actor, alias }: SpeakerOptions = {}): Data {
  const token = actor ? actor.token : host.canvas.tokens.controlled[0]?.document;
  const speaker = actor ?? host.canvas.tokens.controlled[0]?.actor ?? host.user.character;
  const name = alias ?? token?.name ?? speaker?.name ?? host.user.name;
  return { scene: token?.parent?.id ?? null, token: token?.id ?? null, actor: speaker?.id ?? null, alias: name };
}

export function currentMode(host: Client): string {
  return String(host.settings.get("core", ROLL_MODES[host.generation].setting));
}

export function applyMode(host: Client, data: Data, mode: string): Data {
  const [open, gm, blind, self] = ROLL_MODES[host.generation].modes;
  if (mode === open || (mode === "ic" && host.generation === 14)) data.whisper = [];
  else if (mode === self) data.whisper = [host.user.id];
  else if (mode === gm || mode === blind) data.whisper = host.users.filter((user) => user.isGM).map(({ id }) => id);
  else throw new Error(`"${mode}" is not a roll mode of Foundry v${host.generation}.`);
  data.blind = mode === blind;
  return data;
}

/** Rolls are stored as JSON strings, however they were given. */
export function serializeRolls(data: Data): void {
  if (!("rolls" in data)) return;
  data.rolls = listAt<unknown>(data, "rolls").map((roll) => {
    const json = typeof roll === "string" ? roll : JSON.stringify(roll);
    if (!(JSON.parse(json) as Data).evaluated) throw new Error("A chat message can hold only evaluated rolls.");
    return json;
  });
}

export function prepareMessage(host: Client, data: Data, options: Data): void {
  data.author ??= host.user.id;
  data.timestamp ??= Date.now();
  serializeRolls(data);
  // Whether Foundry applies the option to a message without rolls is unconfirmed, so nothing may rely on it.
  const mode = textAt(options, ROLL_MODES[host.generation].setting);
  if (mode && listAt(data, "rolls").length) applyMode(host, data, mode);
}

/** Posts as a game system does: in the user's current roll mode. */
export async function postMessage(host: Client, actor: HostActor | null, data: Data): Promise<HostMessage | undefined> {
  const message = applyMode(host, { speaker: getSpeaker(host, { actor }), ...data }, currentMode(host));
  const [posted] = await host.writer.create({ documentName: "ChatMessage", parent: null, pack: null }, [message], {});
  return posted as HostMessage | undefined;
}
