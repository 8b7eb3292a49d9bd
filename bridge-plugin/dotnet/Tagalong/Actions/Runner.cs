using System.Diagnostics;
using Newtonsoft.Json.Linq;

namespace Tagalong;

/// <summary>The orders that have not ended. They take turns, so that a small budget starves none.</summary>
internal sealed class Runner(Dictionary<string, GameAction> actions, Action<LogLevel, string> log)
{
    private readonly Stopwatch frame = new();
    private readonly List<Message> results = [];
    private Queue<Run> runs = new();

    public IEnumerable<Order> Orders => runs.Select(run => run.Order);

    public void Take(JObject message)
    {
        if (message["data"] is not JObject data) return;
        switch ((string?)message["type"])
        {
            case "order":
                var order = new Order(data);
                var name = (string)data["action"]!;
                if (actions.TryGetValue(name, out var action)) runs.Enqueue(new Run(order, action, log));
                else results.Add(Message.Result(order.Id, "error", $"There is no action named {name}."));
                break;
            case "cancel":
                runs.FirstOrDefault(run => run.Order.Id == (string?)data["id"])?.Cancel();
                break;
        }
    }

    /// <summary>Steps each order once at most, and one at least. Gives the results of those that ended.</summary>
    public Message[] Step(TimeSpan budget)
    {
        frame.Restart();
        for (var left = runs.Count; left > 0 && runs.Count > 0; left--)
        {
            var run = runs.Dequeue();
            if (run.Step() is { } result) results.Add(result);
            else runs.Enqueue(run);
            if (frame.Elapsed >= budget) break;
        }
        var ended = results.Count == 0 ? [] : results.ToArray();
        results.Clear();
        return ended;
    }

    public IEnumerable<Message> TakeProgress() =>
        Orders.Select(order => order.TakeProgress()).OfType<JObject>().Select(data => new Message("progress", data));

    /// <summary>Whoever asked for these has been told that the game went away, or has gone too.</summary>
    public void ForgetUnstarted() => runs = new(runs.Where(run => run.Started));

    public Message[] CancelAll()
    {
        foreach (var run in runs) run.Cancel();
        return Step(TimeSpan.MaxValue);
    }
}
