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
    private readonly OrderRunner runner;
    private readonly Dictionary<string, string[]> lists = [];
    private Connection? connection;
    private volatile bool playerStopped;
    private bool helloChanged;
    private bool disposed;

    public TagalongMod(string name)
    {
        this.name = Names.Check(name);
        state = new StateReader(Log);
        runner = new OrderRunner(actions, Log);
    }

    public string? Version { get; set; }

    /// <summary>A stable id of the save or world, if the game has one. Set it before the first frame.</summary>
    public string? World { get; set; }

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

    /// <summary>Declares every item's name, so that a rule which names any other is refused.</summary>
    public void SetItems(IEnumerable<string> names) => SetList("items", names);

    /// <summary>Declares every event's name, with an interrupt as "interrupt:REASON".</summary>
    public void SetEvents(IEnumerable<string> names) => SetList("events", names);

    /// <summary>What is wrong with the mod, a line each, for status, doctor and the dashboard.</summary>
    public void SetProblems(IEnumerable<string> lines) => SetList("problems", lines);

    /// <summary>Adds a name to the state. While <paramref name="read"/> gives null, it is left out.</summary>
    public void AddState(string name, Func<object?> read) => AddReading(name, () => JsonText.Of(read()));

    /// <summary>Adds the [Action] methods of an object, or the static ones of a <see cref="Type"/>.</summary>
    public void AddActions(object target)
    {
        var found = GameAction.DeclaredBy(target);
        if (found.Count == 0) throw new ArgumentException($"{target} has no method with [Action].");
        foreach (var action in found) AddAction(action);
    }

    /// <summary>Stops offering an action. An order that is running goes on.</summary>
    public void RemoveAction(string name) => helloChanged |= actions.Remove(name);

    /// <summary>Reports a chat line. <paramref name="owner"/> says whether the companion's owner wrote it.</summary>
    public void Chat(string from, string text, bool owner) =>
        Emit("chat", owner ? new { from, text } : (object)new { from, text, owner });

    /// <summary>Reports an event, such as <c>Emit("interrupt", new { reason = "died" })</c>.</summary>
    public void Emit(string name, object? data = null)
    {
        var fields = JsonText.Of(data);
        if (fields != "null" && fields[0] != '{')
        {
            throw new ArgumentException($"The data of {name} must be an object, such as new {{ value }}.");
        }
        mailbox.SendOrKeep(new Message("event", new() { ["name"] = Names.Check(name), ["data"] = new JRaw(fields) }));
    }

    /// <summary>Writes to the log that agents read. Fatal blocks changes until it is acknowledged.</summary>
    public void Log(LogLevel level, string message)
    {
        mailbox.SendOrKeep(Message.Log(level, message));
        Logged?.Invoke(level, message);
    }

    /// <summary>
    /// The player's Stop. Orders end at the next <see cref="Pump"/>, even while the bridge is away.
    /// Call it only for the companion's owner.
    /// </summary>
    public void PlayerStops()
    {
        AskAsPlayer("stop");
        playerStopped = true;
    }

    /// <summary>The player's Resume.</summary>
    public void PlayerResumes() => AskAsPlayer("resume");

    /// <summary>Fails every order that is under way, except standing ones, as when a level ends.</summary>
    public void FailOrders(string reason) => runner.FailStarted(reason);

    /// <summary>Sends the state at once. Call it before an event whose hearers will read the state.</summary>
    public void SendState()
    {
        if (mailbox.IsKeepingUp) Report([]);
    }

    /// <summary>Runs orders and reads state. The first call connects; none waits for the network.</summary>
    public void Pump()
    {
        if (disposed) return;
        connection ??= new Connection(Url, mailbox, networkProblems.Enqueue);
        while (networkProblems.TryDequeue(out var problem)) Logged?.Invoke(LogLevel.Warning, problem);
        if (mailbox.EpochAwaitingHello is { } epoch) SendHello(epoch);
        if (helloChanged) mailbox.Send([Hello(null)]);
        while (mailbox.Receive() is { } message) runner.Take(message);
        if (playerStopped)
        {
            playerStopped = false;
            runner.CancelChanges();
        }

        var results = runner.Update(FrameBudget);
        var due = sinceReading.Elapsed >= StateInterval || sinceReport.Elapsed >= Heartbeat;
        // While the bridge is away, readings would only pile up.
        if (results.Length > 0 || (due && mailbox.IsKeepingUp)) Report(results);
    }

    /// <summary>Cancels what is running and says goodbye, waiting half a second at most.</summary>
    public void Dispose()
    {
        if (disposed) return;
        disposed = true;
        mailbox.Send(runner.CancelAll());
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
        helloChanged = true;
    }

    private static int UsualPort() =>
        ushort.TryParse(Environment.GetEnvironmentVariable("TAGALONG_PORT"), out var port) ? port : 8765;

    private void SetList(string key, IEnumerable<string> values)
    {
        lists[key] = [.. values];
        helloChanged = true;
    }

    private void AskAsPlayer(string command) =>
        mailbox.SendOrKeep(new Message("player_command", new() { ["command"] = command }));

    private void SendHello(string epoch)
    {
        runner.ForgetUnstarted();
        mailbox.SendHello(epoch, Hello(state.ReadWhole()));
    }

    private Message Hello(JObject? wholeState)
    {
        helloChanged = false;
        var hello = new JObject
        {
            ["protocol"] = 1,
            ["name"] = name,
            ["version"] = Version,
            ["world"] = World,
            ["actions"] = new JArray(actions.Values.Select(action => action.Description)),
            ["state_names"] = new JArray(state.Names),
            ["state"] = wholeState,
            ["running"] = new JArray(runner.Orders.Select(order => order.Data)),
        };
        foreach (var list in lists) hello[list.Key] = new JArray(list.Value);
        return new Message("hello", hello);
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
