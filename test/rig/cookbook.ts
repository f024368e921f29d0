// A small book of recipes, brought in as a GM would: from a spreadsheet that creates its own items.
export const COOKBOOK = `name,blueprint,price,yield,tags,ingredients,outputs,cost,minutes,dc
Ore,,1,,,,,,,
Coal,,0.1,,,,,,,
Slag,,0.1,,,,,,,
Sage,,0.2,,herb,,,,,
Saffron,,30,,herb,,,,,
Iron Bar,,3,2,,2 x Ore; 1 x Coal,1 x Slag,,,
Steel Bar,,8,,,1 x Iron Bar; 1 x Coal,,1,,
Rivet,,0.5,4,,1 x Iron Bar,,,,
Steel Helm,,30,,,1 x Steel Bar; 2 x Rivet,2 x Ore (salvage),2,,
Tea,,1,,,2 x #herb,,,,
Tea,Strong,1,3,,1 x Saffron,,,,
Elixir,,50,,,4 x Sage,1 x Slag (failure); 1 x Tea (critical-extra),10,120,12
`;
