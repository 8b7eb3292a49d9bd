import get_contingency from "./get_contingency.ts";
import set_contingency from "./set_contingency.ts";
import update_contingency from "./update_contingency.ts";
import wait_for from "./wait_for.ts";

export default { set_contingency, update_contingency, get_contingency, wait_for };
