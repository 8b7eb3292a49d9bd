using System.Collections.Concurrent;
using System.Diagnostics;
using Newtonsoft.Json.Linq;

namespace Tagalong;

public enum LogLevel { Info, Warning, Error, Fatal }

/// <summary>
/// A game's side of the bridge. Add state and actions, then call <see cref="Pump"/> once a frame.
/// Events and logs may come from any thread; everything else belongs to the game's main thread.
/// </summary>
public sealed class TagalongMod : IDisposable
{
    private static readonly TimeSpan Heartbeat = TimeSpan.FromSeconds(0.5);

    private readonly string name;
    private readonly Dictionary<string, GameAction> actions = [];
    private readonly Mailbox mailbox = new();
    private readonly ConcurrentQueue<string> networkProblems = new();
    private readonly Stopwatch sinceReading = Stopwatch.StartNew();
    private readonly Stopwatch sinceReport = Stopwatch.StartNew();
    private readonly StateReader state;
    private readonly Runner runner;
    private Connection? connection;
    private bool actionsChanged;
    private bool disposed;

    public TagalongMod(string name)
    {
        this.name = Names.Check(name);
        state = new StateReader(Log);
        runner = new Runner(actions, Log);
    }

    public string? Version { get; set; }

    /// <summary>
    /// Where the bridge listens, with its game token as the path if it has one. Set it before the first
    /// frame.
    /// </summary>
    public Uri Url { get; set; } = new($"http://127.0.0.1:{UsualPort()}");

    /// <summary>Once orders have taken this much of a frame, the rest wait for the next.</summary>
    public TimeSpan FrameBudget { get; set; } = TimeSpan.FromMilliseconds(2);

    /// <summary>How often state is read. It is also read before every result, and twice a second at least.</summary>
    public TimeSpan StateInterval { get; set; } = TimeSpan.FromSeconds(0.1);

    /// <summary>Hears every log line, and why the bridge cannot be reached.</summary>
    public event Action<LogLevel, string>? Logged;

    /// <summary>Adds a name to the state. While <paramref name="read"/> gives null, it is left out.</summary>
    public void AddState(string name, Func<object?> read) => AddReading(name, () => JsonText.Of(read()));

    /// <summary>Adds the [Action] methods of an object, or the static ones of a <see cref="Type"/>.</summary>
    public void AddActions(object target)
    {
        var found = GameAction.DeclaredBy(target);
        if (found.Count == 0) throw new ArgumentException($"{target} has no method with [Action].");
        foreach (var action in found) AddAction(action);
    }

    /// <summary>Reports an event, such as <c>Emit("chat", new { from, text })</c>.</summary>
    public void Emit(string name, object? data = null)
    {
        var fields = JsonText.Of(data);
        if (fields != "null" && fields[0] != '{')
        {
            throw new ArgumentException($"The data of {name} must be an object, such as new {{ value }}.");
        }
        mailbox.Announce(new Message("event", new() { ["name"] = Names.Check(name), ["data"] = new JRaw(fields) }));
    }

    /// <summary>Writes to the log that agents read. Fatal blocks changes until it is acknowledged.</summary>
    public void Log(LogLevel level, string message)
    {
        mailbox.Announce(Message.Log(level, message));
        Logged?.Invoke(level, message);
    }

    /// <summary>Stops every order and holds the rules. Call it only for the companion's owner.</summary>
    public void PlayerStops() => AskAsPlayer("stop");

    /// <summary>Lifts the hold that a stop left.</summary>
    public void PlayerResumes() => AskAsPlayer("resume");

    /// <summary>Runs orders and reads state. The first call connects; none waits for the network.</summary>
    public void Pump()
    {
        if (disposed) return;
        connection ??= new Connection(Url, mailbox, networkProblems.Enqueue);
        while (networkProblems.TryDequeue(out var problem)) Logged?.Invoke(LogLevel.Warning, problem);
        if (mailbox.AwaitedGreeting is { } epoch) Greet(epoch);
        if (actionsChanged) mailbox.Send([Hello(null)]);
        while (mailbox.Receive() is { } message) runner.Take(message);

        var results = runner.Step(FrameBudget);
        var due = sinceReading.Elapsed >= StateInterval || sinceReport.Elapsed >= Heartbeat;
        // While the bridge is away, readings would only pile up.
        if (results.Length > 0 || (due && mailbox.IsFlowing)) Report(results);
    }

    /// <summary>Cancels what is running and says goodbye, waiting half a second at most.</summary>
    public void Dispose()
    {
        if (disposed) return;
        disposed = true;
        mailbox.Send([.. runner.CancelAll(), new Message("bye", [])]);
        connection?.Dispose();
    }

    internal void AddReading(string name, Func<string> read)
    {
        if (connection != null) throw new InvalidOperationException($"Add {name} before the first Pump.");
        state.Add(Names.Check(name), read);
    }

    internal void AddAction(GameAction action)
    {
        if (actions.ContainsKey(action.Name)) throw new ArgumentException($"Two actions are named {action.Name}.");
        actions[action.Name] = action;
        actionsChanged = connection != null;
    }

    private static int UsualPort() =>
        ushort.TryParse(Environment.GetEnvironmentVariable("TAGALONG_PORT"), out var port) ? port : 8765;

    private void AskAsPlayer(string command) =>
        mailbox.Announce(new Message("player_command", new() { ["command"] = command }));

    private void Greet(string epoch)
    {
        runner.ForgetUnstarted();
        mailbox.Greet(epoch, Hello(state.ReadWhole()));
    }

    private Message Hello(JObject? wholeState)
    {
        actionsChanged = false;
        return new Message("hello", new()
        {
            ["protocol"] = 1,
            ["name"] = name,
            ["version"] = Version,
            ["actions"] = new JArray(actions.Values.Select(action => action.Description)),
            ["state_names"] = new JArray(state.Names),
            ["state"] = wholeState,
            ["running"] = new JArray(runner.Orders.Select(order => order.Data)),
        });
    }

    /// <summary>State goes first, so that whoever waited for a result reads what the order changed.</summary>
    private void Report(Message[] results)
    {
        sinceReading.Restart();
        var messages = new List<Message>();
        if (state.ReadChanges() is { } update) messages.Add(update);
        else if (sinceReport.Elapsed >= Heartbeat) messages.Add(new Message("state_update", []));
        if (messages.Count > 0) sinceReport.Restart();
        mailbox.Send([.. messages, .. runner.TakeProgress(), .. results]);
    }
}
