export { scaled, type Chart } from "../../queries/kit/widgets";
