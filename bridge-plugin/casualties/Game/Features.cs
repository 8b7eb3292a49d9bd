using static Tagalong.Casualties.Game;

namespace Tagalong.Casualties;

/// <summary>What each action and state name needs of the game. A missing member turns off those that list it.</summary>
internal static class Features
{
    public const string Everything = "the whole mod";
    public const string ItemNames = "the check of item names in rules";

    private static readonly Member[] Companion = [Body, SpawnCharacter, CharacterType, Alive, Conscious];
    private static readonly Member[] Tiles = [HalfWidth, HalfHeight, GetBlock];
    private static readonly Member[] Movement =
        [.. Companion, Rigidbody, Collider, Standing, Grounded, Crouching, MoveDirection, Speed, JumpSpeed, Jump, WantsJump];
    private static readonly Member[] Walking = [.. Movement, .. Tiles];
    private static readonly Member[] Inventory = [Slots, GetItem, ItemId, Condition];
    private static readonly Member[] Wounds = [Limbs, Skin, Bleeding, Bandaged, Dismembered];
    private static readonly Member[] Treatment =
        [.. Companion, .. Inventory, .. Wounds, ItemInfo, UseOnLimb, StartMinigame, BandageMinigame, WrapBandage];
    private static readonly Member[] Enemies = [Spider, Creature, CreatureHealth];

    private static readonly Dictionary<string, Member[]> Needs = new()
    {
        [Everything] = [Camera, PlayersBody, World, WorldExists, Generating],
        ["create_ai_player"] = Companion,
        ["destroy_ai_player"] = Companion,
        ["move_to"] = Walking,
        ["move_to_player"] = Walking,
        ["follow"] = Walking,
        ["flee"] = [.. Walking, .. Enemies],
        ["jump"] = Movement,
        ["sleep"] = [.. Companion, Sleeping, CanNap, TakeANap, ToggleWoundView],
        ["say"] = [.. Companion, Talker, Talk, Saying],
        ["use_item"] = [.. Treatment, Usable, Use, HasTag],
        ["heal_ai"] = Treatment,
        ["pick_up_item"] = [.. Companion, .. Inventory, AllItems, CanReach, PickUp],
        ["drop_item"] = [.. Companion, .. Inventory, Drop],
        ["get_nearby_items"] = [AllItems, ItemId],
        ["scan"] = [.. Tiles, GetBlockInfo, BlockName],
        ["search_blocks"] = [.. Tiles, GetBlockInfo, BlockName],
        ["health"] = [Limbs, Skin],
        ["max_health"] = [Limbs],
        ["limbs"] = [.. Wounds, Muscle, Pain, Broken],
        ["bleeding"] = Wounds,
        ["needs_bandage"] = Wounds,
        ["blood"] = [Blood],
        ["hunger"] = [Hunger],
        ["thirst"] = [Thirst],
        ["stamina"] = [Stamina],
        ["energy"] = [Energy],
        ["oxygen"] = [Oxygen],
        ["temperature"] = [Temperature],
        ["conscious"] = [Conscious],
        ["sleeping"] = [Sleeping],
        ["dead"] = [Alive],
        ["inventory"] = Inventory,
        ["supplies"] = [.. Inventory, ItemInfo, Category, Usable, HasTag],
        ["entities"] = Enemies,
        ["crystals among the enemies"] = [Crystal],
        ["guards among the enemies"] = [Guard],
        ["leaving its items behind when it is removed"] = [.. Inventory, Drop],
        ["items among the entities"] = [AllItems, ItemId],
        ["turning to face the way"] = [LooksAt],
        [ItemNames] = [ItemKinds],
    };

    public static IEnumerable<string> Off => Needs.Keys.Where(name => !Has(name));

    /// <summary>A line for each missing member, with what it turns off.</summary>
    public static IEnumerable<string> Problems =>
        from feature in Needs
        from member in feature.Value.Distinct()
        where !member.Found
        group feature.Key by member.Name into lost
        select $"This version of the game has no {lost.Key}, which turns off {string.Join(", ", lost)}.";

    public static bool Has(string name) =>
        !Needs.TryGetValue(name, out var members) || Array.TrueForAll(members, it => it.Found);
}
