import type { Client } from "../../client/client";

export const isVersion6 = ({ system }: Client): boolean => system.version.startsWith("6.");
