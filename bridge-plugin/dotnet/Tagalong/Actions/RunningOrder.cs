using System.Collections;
using System.Diagnostics;
using Newtonsoft.Json.Linq;

namespace Tagalong;

/// <summary>An order that has not ended: a stack of coroutines, advanced once a frame.</summary>
internal sealed class RunningOrder(Order order, GameAction action, Action<LogLevel, string> log) : IDisposable
{
    private readonly CancellationTokenSource cancellation = new();
    private readonly Stack<IEnumerator> coroutines = new();
    private Task? awaited;
    private bool cancelled;
    private string? failure;

    public Order Order => order;

    public bool ReadOnly => action.ReadOnly;

    public bool Standing => action.Standing;

    public bool Started { get; private set; }

    /// <summary>Takes effect at the next update, so that its cleanup counts against the frame's budget.</summary>
    public void Cancel() => cancelled = true;

    /// <summary>Ends it as a cancel does, but with an error.</summary>
    public void Fail(string reason)
    {
        if (!cancelled) failure = reason;
        Cancel();
    }

    /// <summary>The order's result, if it has ended in this update.</summary>
    public Message? Update()
    {
        try
        {
            if (cancelled) cancellation.Cancel();
            // A task cannot be stopped from outside: only its own end tells what it has done.
            if (awaited != null)
            {
                if (!awaited.IsCompleted) return null;
                awaited.GetAwaiter().GetResult();
                awaited = null;
                cancelled &= coroutines.Count > 1;
            }
            if (cancelled) return EndEarly();
            if (!Started) Start();
            return Advance() ? null : Finish();
        }
        catch (Exception thrown)
        {
            var error = Exceptions.Cause(thrown);
            if (error is OperationCanceledException) return EndEarly();
            if (error is RefusalException) return End("error", error.Message);
            log(LogLevel.Error, $"{action.Name} threw {error}");
            return End("error", $"{error.GetType().Name}: {error.Message}");
        }
    }

    /// <summary>Runs the finally blocks of whatever is still open.</summary>
    public void Dispose()
    {
        while (coroutines.Count > 0)
        {
            try
            {
                (coroutines.Pop() as IDisposable)?.Dispose();
            }
            catch (Exception error)
            {
                log(LogLevel.Error, $"While ending, {action.Name} threw {error}");
            }
        }
    }

    private static IEnumerator Wait(TimeSpan span)
    {
        for (var clock = Stopwatch.StartNew(); clock.Elapsed < span;) yield return null;
    }

    private void Start()
    {
        Started = true;
        // The bridge answers the caller of a standing order at its first progress.
        if (action.Standing) order.Progress();
        coroutines.Push(action.Run(order, cancellation.Token));
    }

    /// <summary>Goes on until something has to be waited for. False once all has ended.</summary>
    private bool Advance()
    {
        while (coroutines.Count > 0)
        {
            var top = coroutines.Peek();
            if (!top.MoveNext())
            {
                (coroutines.Pop() as IDisposable)?.Dispose();
                continue;
            }
            switch (top.Current)
            {
                case IEnumerator inner:
                    coroutines.Push(inner);
                    break;
                case TimeSpan span:
                    coroutines.Push(Wait(span));
                    break;
                case Task task:
                    awaited = task;
                    return true;
                case null or int or bool:
                    return true;
                case var other:
                    var what = other.GetType().Name;
                    throw new RefusalException($"{action.Name} stopped at a {what}, which only the engine can wait for.");
            }
        }
        return false;
    }

    private Message Finish()
    {
        try
        {
            return End("result", action.WriteResult(order));
        }
        catch (RefusalException error)
        {
            return End("error", $"{action.Name} ran, but its result cannot be sent: {error.Message}");
        }
    }

    private Message EndEarly() => failure == null ? End("cancelled", true) : End("error", failure);

    private Message End(string outcome, JToken value)
    {
        var result = Message.Result(order.Id, outcome, value);
        Dispose();
        return result;
    }
}
