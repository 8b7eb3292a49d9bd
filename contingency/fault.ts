export { at } from "./rule_error.ts";
