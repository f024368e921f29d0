import { expect, onTestFinished } from "vitest";
import { openTable, type Table } from "./harness";

/** A table for the running test, which must end with no error on any page. */
export async function tableFor(options?: Parameters<typeof openTable>[0]): Promise<Table> {
  const table = await openTable(options);
  onTestFinished(async () => {
    const errors = [...table.errors];
    await table.close();
    expect(errors).toEqual([]);
  });
  return table;
}

export const GENERATIONS = [13, 14] as const;
