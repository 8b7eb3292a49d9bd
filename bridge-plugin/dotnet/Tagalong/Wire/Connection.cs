namespace Tagalong;

/// <summary>Two threads of its own, one that polls and one that posts, so that no frame waits for a socket.</summary>
internal sealed class Connection : IDisposable
{
    private const int PollSeconds = 25;
    private const int TimeoutMs = 10_000;
    private const int MaxPauseMs = 1000;
    private const int GoodbyeMs = 400;

    private readonly string id = Guid.NewGuid().ToString("N");
    private readonly ManualResetEventSlim closed = new();
    private readonly string address;
    private readonly Mailbox mailbox;
    private readonly Action<string> warn;
    private readonly HttpSocket polls;
    private readonly HttpSocket posts;
    private readonly Thread poller;
    private readonly Thread poster;

    public Connection(Uri url, Mailbox mailbox, Action<string> warn)
    {
        address = url.Authority;
        this.mailbox = mailbox;
        this.warn = warn;
        polls = new HttpSocket(url, PollSeconds * 1000 + TimeoutMs);
        posts = new HttpSocket(url, TimeoutMs);
        poller = Repeat(Poll);
        poster = Repeat(Post);
        // Mono does not exit while a thread waits on a socket, even a background thread.
        AppDomain.CurrentDomain.ProcessExit += OnExit;
    }

    /// <summary>Says goodbye and closes the sockets.</summary>
    public void Dispose()
    {
        AppDomain.CurrentDomain.ProcessExit -= OnExit;
        mailbox.Send([new Message("bye", [])]);
        mailbox.Close(now: false);
        poster.Join(GoodbyeMs);
        closed.Set();
        mailbox.Close(now: true);
        polls.Dispose();
        posts.Dispose();
        poller.Join(GoodbyeMs / 4);
    }

    private void OnExit(object sender, EventArgs arguments) => Dispose();

    /// <summary>After a failure it pauses, briefly at first, since most are one cut connection.</summary>
    private Thread Repeat(Func<bool> exchange)
    {
        var thread = new Thread(() =>
        {
            for (var pause = 0; !closed.Wait(pause);)
            {
                try
                {
                    if (!exchange()) return;
                    pause = 0;
                }
                catch (Exception error) when (error is not ThreadAbortException)
                {
                    var next = Math.Min(MaxPauseMs, pause * 4 + 2);
                    if (next == MaxPauseMs && pause < next) warn($"Waiting for Tagalong at {address}: {error.Message}");
                    pause = next;
                }
            }
        });
        thread.Name = $"Tagalong {exchange.Method.Name}";
        thread.IsBackground = true;
        thread.Start();
        return thread;
    }

    private bool Poll()
    {
        var epoch = mailbox.Epoch;
        var reply = polls.Request("GET", $"poll?game={id}&{mailbox.Query(epoch)}&timeout={PollSeconds}");
        foreach (var line in reply.Split(['\n'], StringSplitOptions.RemoveEmptyEntries))
        {
            mailbox.Deliver(epoch, Message.Parse(line));
        }
        return true;
    }

    private bool Post()
    {
        if (mailbox.NextBatch() is not { } batch) return false;
        var reply = Message.Parse(posts.Request("POST", $"message?game={id}&{mailbox.Query(batch.Epoch)}", batch.Body));
        if (reply["ok"] != null) mailbox.Confirm(batch);
        else if (reply["type"] != null) mailbox.Deliver(batch.Epoch, reply);
        else throw new IOException("Something else answers there.");
        if (reply["skipped"] is { } skipped) warn($"Tagalong skipped {string.Join("; ", skipped)}");
        return true;
    }
}
