import add_starter_rules from "./add_starter_rules.ts";
import check_rule from "./check_rule.ts";
import check_rule_file from "./check_rule_file.ts";
import edit_rule from "./edit_rule.ts";
import get_contingency from "./get_contingency.ts";
import list_rules from "./list_rules.ts";
import set_contingency from "./set_contingency.ts";
import update_contingency from "./update_contingency.ts";
import wait_for from "./wait_for.ts";

export default {
  set_contingency,
  update_contingency,
  get_contingency,
  wait_for,
  list_rules,
  check_rule,
  check_rule_file,
  edit_rule,
  add_starter_rules,
};
