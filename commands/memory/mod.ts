import ask_mind from "./ask_mind.ts";
import forget from "./forget.ts";
import go_to_place from "./go_to_place.ts";
import mark_place from "./mark_place.ts";
import recall from "./recall.ts";
import remember from "./remember.ts";

export default { remember, recall, forget, mark_place, go_to_place, ask_mind };
