import type { Server } from "../host";

/** All that a server stores, exactly, but for two things that a write cannot take back: empty flags and a blank setting. */
export function everythingIn(server: Server): unknown {
  const isBlank = (key: string, value: unknown): boolean =>
    key === "flags" ? JSON.stringify(value) === "{}" : key === "make-and-mend.probe" && value === "";
  return JSON.parse(JSON.stringify(server.dump(), (key, value: unknown) => (isBlank(key, value) ? undefined : value)));
}
