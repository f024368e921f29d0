import type { Json } from "./json";

/** An Item as it is stored. */
export type ItemSource = { _id: string; name: string; type: string } & { [key: string]: Json };
