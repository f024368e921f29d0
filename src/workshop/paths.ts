export * from "../ledger/paths";
