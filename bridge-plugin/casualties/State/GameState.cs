namespace Tagalong.Casualties;

/// <summary>All the state. It concerns the companion, or the player while there is none.</summary>
internal static class GameState
{
    public static void AddTo(TagalongMod mod, Companion companion, Surroundings surroundings, Events events)
    {
        void Add(string name, Func<Character, object?> read) =>
            mod.AddState(name, () => companion.Subject is { } subject ? read(subject) : null);

        // These two are there even with no level. Tagalong pauses a standing order whenever body changes.
        mod.AddState("body", () => companion.Exists ? "companion" : "human");
        mod.AddState("phase", () =>
            Level.Current != null ? "playing" : Level.IsChanging ? "changing levels" : "no level is being played");
        foreach (var reader in BodyState.Readers) Add(reader.Key, reader.Value);
        foreach (var name in BodyState.Shares.Where(Features.Has)) Add($"max_{name}", _ => 100);
        if (Features.Has("entities")) Add("entities", it => surroundings.Entities(it.Position));
        Add("human", it => companion.Character == null ? null : Human(it));
        Add("interrupts", _ => events.Interrupts);
    }

    /// <summary>Sends an event after the state, so that whoever hears it reads what it tells of.</summary>
    public static void Announce(this TagalongMod mod, string name, object? data = null)
    {
        mod.SendState();
        mod.Emit(name, data);
    }

    private static Dictionary<string, object> Human(Character companion)
    {
        var player = Level.Require().Player;
        var state = BodyState.Of(player, except: "limbs");
        state["distance"] = player.Position.DistanceTo(companion.Position).Rounded();
        return state;
    }
}
