using System.Diagnostics;
using Newtonsoft.Json.Linq;

namespace Tagalong;

/// <summary>The orders that have not ended. They take turns, so that a small budget starves none.</summary>
internal sealed class OrderRunner(Dictionary<string, GameAction> actions, Action<LogLevel, string> log)
{
    private readonly Stopwatch frame = new();
    private readonly List<Message> results = [];
    private Queue<RunningOrder> runs = new();

    public IEnumerable<Order> Orders => runs.Select(run => run.Order);

    public void Take(JObject message)
    {
        if (message["data"] is not JObject data) return;
        switch ((string?)message["type"])
        {
            case "order":
                var order = new Order(data);
                var name = (string)data["action"]!;
                if (actions.TryGetValue(name, out var action)) runs.Enqueue(new RunningOrder(order, action, log));
                else results.Add(Message.Result(order.Id, "error", $"There is no action named {name}."));
                break;
            case "cancel":
                runs.FirstOrDefault(run => run.Order.Id == (string?)data["id"])?.Cancel();
                break;
        }
    }

    /// <summary>
    /// Updates orders in turn until the budget is used, one at least. Gives the results of those that ended.
    /// </summary>
    public Message[] Update(TimeSpan budget)
    {
        frame.Restart();
        for (var left = runs.Count; left > 0 && runs.Count > 0; left--)
        {
            var run = runs.Dequeue();
            if (run.Update() is { } result) results.Add(result);
            else runs.Enqueue(run);
            if (frame.Elapsed >= budget) break;
        }
        var ended = results.Count == 0 ? [] : results.ToArray();
        results.Clear();
        return ended;
    }

    public IEnumerable<Message> TakeProgress() =>
        Orders.Select(order => order.TakeProgress()).OfType<JObject>().Select(data => new Message("progress", data));

    /// <summary>After a reconnect, since their callers have been told that they did not run.</summary>
    public void ForgetUnstarted() => runs = new(runs.Where(run => run.Started));

    public void CancelChanges()
    {
        foreach (var run in runs.Where(it => !it.ReadOnly)) run.Cancel();
    }

    public void FailStarted(string reason)
    {
        foreach (var run in runs.Where(it => it.Started && !it.Standing)) run.Fail(reason);
    }

    public Message[] CancelAll()
    {
        foreach (var run in runs) run.Cancel();
        return Update(TimeSpan.MaxValue);
    }
}
