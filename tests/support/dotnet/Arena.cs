using System.Collections;
using Castle;
using Tagalong;

/// <summary>A game whose mod is written in C#.</summary>
public sealed class Arena(TagalongMod mod)
{
    private readonly List<int> tallies = [];
    private readonly List<long> steps = [];
    private readonly HashSet<string> open = [];
    private Dictionary<string, Dictionary<string, int>> chests = [];
    private Vector3[] crowd = [];
    private Vector3 position;
    private float health = 100;
    private int cleanups;

    public enum Gait { Walk, FastRun }

    public static TagalongMod Create()
    {
        var mod = new TagalongMod("arena") { Version = "1.0", World = "save-1" };
        var arena = new Arena(mod);
        mod.AddState("health", () => arena.health >= 0 ? arena.health : throw new InvalidOperationException("no body"));
        mod.AddState("max_health", () => 100);
        mod.AddState("position", () => arena.position);
        mod.AddState("chests", () => arena.chests);
        mod.AddState("cleanups", () => arena.cleanups);
        mod.AddState("entities", () =>
            arena.crowd.Select((position, id) => new { id, type = "enemy", position, distance = Program.Frame }));
        mod.AddActions(arena);
        mod.SetItems(["sword"]);
        mod.SetEvents(["chat", "early"]);
        for (var i = 0; i < Program.Setting("EARLY_EVENTS", 0); i++) mod.Emit("early", new { i });
        return mod;
    }

    [Action("Walk to a place.", Resumable = true)]
    private IEnumerator MoveTo(float x, float y, float z, Order order)
    {
        for (var step = 1; step <= 10; step++)
        {
            order.Progress(step / 10.0);
            yield return null;
        }
        position = new Vector3 { x = x, y = y, z = z };
        order.Result = new { ArrivedAt = position };
    }

    [Action("Follow the player.", Standing = true)]
    private IEnumerator Follow() => WaitAt("never");

    [Action("Wait until a gate is open.")]
    private IEnumerator WaitAt(string gate)
    {
        try
        {
            while (!open.Contains(gate)) yield return TimeSpan.FromMilliseconds(1);
        }
        finally
        {
            cleanups++;
        }
    }

    [Action("Wait on another thread until a gate is open.")]
    private async Task<int> Think(string gate, CancellationToken cancellation)
    {
        while (!open.Contains(gate)) await Task.Delay(1, cancellation);
        return 42;
    }

    [Action("Open a gate.", Concurrent = true)]
    private void Open(string gate) => open.Add(gate);

    [Action("Say something.", Concurrent = true)]
    private void Say(string message) => mod.Emit("chat", new { from = "arena", text = message });

    [Action("Hear a stranger.", Concurrent = true)]
    private void Overhear(string text) => mod.Chat("stranger", text, owner: false);

    [Action("Report what is wrong.")]
    private void Complain(string[] lines) => mod.SetProblems(lines);

    [Action("Give back ids, as numbers and as their digits.", ReadOnly = true)]
    private static object Identify(long signed, ulong unsigned) => new { signed, unsigned, digits = $"{signed} {unsigned}" };

    [Action("Give back what it is given.", ReadOnly = true)]
    private static object Echo(
        [Parameter("Any text")] string text,
        [Parameter(Min = 1, Max = 9)] int itemCount = 3,
        double ratio = 0.5,
        Gait gait = Gait.FastRun,
        Vector3? target = null,
        List<byte> bytes = null,
        Errand errand = null) => new { text, itemCount, ratio, gait, target, bytes, errand };

    [Action("Set the health.")]
    private void SetHealth(float value) => health = value;

    [Action("Replace the chests.")]
    private void SetChests(Dictionary<string, Dictionary<string, int>> value) => chests = value;

    [Action("Fill the arena with enemies that never keep still.")]
    private void Crowd(int count) => crowd = new Vector3[count];

    [Action("Note a number.")]
    private int Tally(int number)
    {
        tallies.Add(number);
        return number;
    }

    [Action("Read what has been noted.", ReadOnly = true)]
    private object Notes() => new { tallies, steps, Program.Frame, Program.PumpMs };

    [Action("Overrun the frame's budget in each of three steps, once a gate is open.", Concurrent = true)]
    private IEnumerator Toil(string gate)
    {
        yield return WaitAt(gate);
        for (var i = 0; i < 3; i++)
        {
            steps.Add(Program.Frame);
            Thread.Sleep(mod.FrameBudget + TimeSpan.FromMilliseconds(1));
            yield return null;
        }
    }

    [Action("Go wrong.")]
    private static object Misbehave(string how)
    {
        var circle = new List<object>();
        circle.Add(circle);
        return how switch
        {
            "refuse" => throw new RefusalException("The door is locked."),
            "circle" => circle,
            "endless" => Enumerable.Range(0, int.MaxValue),
            "huge" => new string('x', 16 << 20),
            "nan" => new[] { double.NaN, 1.5 },
            _ => throw new InvalidOperationException("a bug"),
        };
    }

    [Action("Wait as only Unity can.")]
    private static IEnumerator Doze()
    {
        yield return new WaitForSeconds();
    }

    [Action("Add an action.")]
    private void Learn() => mod.AddActions(typeof(Lesson));

    [Action("Stop, as the player.", Concurrent = true)]
    private void Halt() => mod.PlayerStops();

    [Action("Use the game's own Json.NET, and list the loaded assemblies.", ReadOnly = true)]
    private static IEnumerable<string> Assemblies()
    {
        GC.KeepAlive(typeof(Newtonsoft.Json.Formatting).Assembly);
        return AppDomain.CurrentDomain.GetAssemblies().Select(it => $"{it.GetName().Name} {it.GetName().Version.Major}");
    }

    public sealed class Errand
    {
        public string[] Items = [];

        public bool InAHurry { get; set; } = true;
    }

    private sealed class WaitForSeconds;

    private static class Lesson
    {
        [Action("Run code.", Name = "console", Dangerous = true)]
        private static void Evaluate(string code) => Console.WriteLine(code);
    }
}
