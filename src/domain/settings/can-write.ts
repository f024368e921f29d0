import { isWritablePath } from "../../core/data-path";
import { isRecord } from "../../core/json";
import { valueAt } from "../../core/paths";

/** Whether a transaction can put a value there and harm nothing else. An update would replace a list or text on the way. */
export function canWrite(source: object, path: string): boolean {
  const keys = path.split(".");
  const onTheWay = keys.slice(1).map((_, depth) => valueAt(source, keys.slice(0, depth + 1).join(".")));
  return isWritablePath(path) && onTheWay.every((value) => isRecord(value ?? {})) && !isRecord(valueAt(source, path));
}
