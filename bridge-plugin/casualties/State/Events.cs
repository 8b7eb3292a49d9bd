namespace Tagalong.Casualties;

/// <summary>Declares the mod's events and the game's items, and sends each interrupt once, as it begins.</summary>
internal sealed class Events
{
    private const float SecondsBetweenChecks = 0.1f;

    private static readonly Alarm[] Alarms = [.. new Alarm[]
    {
        new("died", 10, "dead", it => !Game.Alive.Of(it.Body) && it.Body != Level.Require().Player.Body),
        new("player_dead", 10, "dead", _ => !Game.Alive.Of(Level.Require().Player.Body)),
        new("health_critical", 9, "health", it => BodyState.Health(it) < 30 * it.Limbs.Count()),
        new("oxygen_low", 9, "oxygen", it => Game.Oxygen.Of(it.Body) < 65),
        new("temperature_high", 8, "temperature", it => Game.Temperature.Of(it.Body) > 40),
        new("temperature_low", 8, "temperature", it => Game.Temperature.Of(it.Body) < 30),
    }.Where(it => Features.Has(it.Needs))];

    private readonly TagalongMod mod;
    private readonly Companion companion;
    private int itemKinds;
    private float nextCheck;

    public Events(TagalongMod mod, Companion companion)
    {
        this.mod = mod;
        this.companion = companion;
        mod.SetEvents(
            ["level_started", "companion_lost", "follow_blocked", .. Alarms.Select(it => $"interrupt:{it.Reason}")]);
    }

    /// <summary>The reasons that still hold.</summary>
    public List<string> Interrupts { get; private set; } = [];

    public void Update()
    {
        // The game fills its list some time after it starts, and other mods add to it.
        if (Game.ItemKinds.Found && Game.ItemKinds.Of(null) is { } kinds && kinds.Count != itemKinds)
        {
            itemKinds = kinds.Count;
            mod.SetItems(kinds.Keys.Cast<string>());
        }
        // What held in the last level has not begun anew in the next.
        if (Time.time < nextCheck || Level.IsChanging) return;
        nextCheck = Time.time + SecondsBetweenChecks;
        var ringing = companion.Subject is { } subject ? Array.FindAll(Alarms, it => it.Holds(subject)) : [];
        var begun = Array.FindAll(ringing, it => !Interrupts.Contains(it.Reason));
        Interrupts = [.. ringing.Select(it => it.Reason)];
        foreach (var alarm in begun) mod.Announce("interrupt", new { alarm.Reason, alarm.Priority });
    }

    private record struct Alarm(string Reason, int Priority, string Needs, Func<Character, bool> Holds);
}
