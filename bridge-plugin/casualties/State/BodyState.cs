namespace Tagalong.Casualties;

/// <summary>The state names that every body has.</summary>
internal static class BodyState
{
    public static readonly Dictionary<string, Func<Character, object>> Readers =
        new Dictionary<string, Func<Character, object>>
        {
            ["position"] = it => it.Position.Rounded(),
            ["health"] = it => Math.Round(Health(it)),
            ["max_health"] = it => 100 * it.Limbs.Count(),
            ["bleeding"] = it => it.Limbs.Sum(limb => limb.Bleeding).Rounded(),
            ["needs_bandage"] = it => it.Limbs.Any(limb => limb.NeedsBandage),
            ["blood"] = Reading(Game.Blood),
            ["hunger"] = Lack(Game.Hunger),
            ["thirst"] = Lack(Game.Thirst),
            ["stamina"] = Reading(Game.Stamina),
            ["energy"] = Reading(Game.Energy),
            ["oxygen"] = Reading(Game.Oxygen),
            ["temperature"] = Reading(Game.Temperature),
            ["conscious"] = it => Game.Conscious.Of(it.Body),
            ["sleeping"] = it => Game.Sleeping.Of(it.Body),
            ["dead"] = it => !Game.Alive.Of(it.Body),
            ["inventory"] = it => it.Items.Select(item =>
                new { Item = item.Id, Count = 1, item.Slot, Left = Math.Round(item.Condition, 2) }),
            ["supplies"] = Supplies,
            ["limbs"] = it => it.Limbs.Where(IsHurt).ToDictionary(limb => limb.Name, Describe),
        }.Where(it => Features.Has(it.Key)).ToDictionary(it => it.Key, it => it.Value);

    /// <summary>Those that run to 100. Each gets a max_ name, so that rules can write 30%.</summary>
    public static readonly string[] Shares = ["blood", "hunger", "thirst", "stamina", "energy", "oxygen"];

    public static Dictionary<string, object> Of(Character character, string? except = null) =>
        Readers.Where(it => it.Key != except).ToDictionary(it => it.Key, it => it.Value(character));

    /// <summary>Skin summed over the limbs, as in the public mod, so that rules carry over.</summary>
    public static float Health(Character character) => character.Limbs.Sum(limb => limb.Skin);

    private static Func<Character, object> Reading(Value<float> value) => it => value.Of(it.Body).Rounded();

    /// <summary>The game counts how full a body is, and goes past both ends. Our hunger rises instead.</summary>
    private static Func<Character, object> Lack(Value<float> fullness) =>
        it => Math.Max(0, Math.Min(100, 100 - fullness.Of(it.Body))).Rounded();

    private static bool IsHurt(Limb limb) =>
        Math.Round(Math.Min(limb.Skin, Game.Muscle.Of(limb.Component))) < 100 || limb.Bleeding > 0
        || Math.Round(Game.Pain.Of(limb.Component)) > 0 || Game.Broken.Of(limb.Component) || limb.Lost;

    private static object Describe(Limb limb) => new
    {
        Skin = Math.Round(limb.Skin),
        Muscle = Math.Round(Game.Muscle.Of(limb.Component)),
        Bleeding = limb.Bleeding.Rounded(),
        Pain = Math.Round(Game.Pain.Of(limb.Component)),
        Broken = Game.Broken.Of(limb.Component),
        limb.Lost,
    };

    /// <summary>The name of a carried dressing, food and drink, so that a rule need not list the game's dozens.</summary>
    private static Dictionary<string, string> Supplies(Character character)
    {
        var supplies = new Dictionary<string, string>();
        foreach (var item in character.Items.Where(it => it.Condition > 0))
        {
            var category = Game.Usable.Of(item.Info) ? Game.Category.Of(item.Info) : null;
            if (item.HasTag("dressing")) supplies["dressing"] = item.Id;
            else if (category == "food") supplies["food"] = item.Id;
            else if (category == "water") supplies["drink"] = item.Id;
        }
        return supplies;
    }
}
