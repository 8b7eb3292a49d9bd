using Newtonsoft.Json.Linq;

namespace Tagalong;

/// <summary>The lines of one POST, which are repeated unchanged until the bridge has them.</summary>
internal sealed class Batch(string epoch, long firstSeq, List<Message> messages)
{
    public string Epoch => epoch;

    public List<Message> Messages => messages;

    public string Body => string.Concat(messages.Select((message, i) => message.ToLine(firstSeq + i)));
}

/// <summary>
/// All that the game's thread and the network's share: the epoch, the numbering, and the messages
/// on their way. Its lock is never held during a request.
/// </summary>
internal sealed class Mailbox
{
    private const int MaxWaiting = 10_000;

    /// <summary>A rule should not act on what happened long before the bridge came.</summary>
    private const double EventLifeSeconds = 10;

    private readonly object gate = new();
    private readonly Queue<JObject> inbox = new();
    private Queue<Message> outbox = new();
    private Batch? posting;
    private string epoch = "";
    private bool saidHello;
    private bool closed;
    private long ack;
    private long seq;
    private int dropped;

    public string Epoch { get { lock (gate) return epoch; } }

    /// <summary>The epoch that is waiting for a hello, if one is.</summary>
    public string? EpochAwaitingHello { get { lock (gate) return saidHello || epoch == "" ? null : epoch; } }

    /// <summary>Whether the bridge is taking messages as fast as they come.</summary>
    public bool IsKeepingUp { get { lock (gate) return saidHello && (outbox.Count == 0 || outbox.Peek().AgeSeconds < 1); } }

    public string Query(string under) { lock (gate) return $"epoch={under}&ack={(under == epoch ? ack : 0)}"; }

    public JObject? Receive() { lock (gate) return saidHello && inbox.Count > 0 ? inbox.Dequeue() : null; }

    public void Send(Message[] messages)
    {
        lock (gate)
        {
            if (!saidHello || messages.Length == 0) return;
            foreach (var message in messages) outbox.Enqueue(message);
            Monitor.PulseAll(gate);
        }
    }

    /// <summary>Sends a message, or keeps it until the bridge is there.</summary>
    public void SendOrKeep(Message message)
    {
        lock (gate)
        {
            if (outbox.Count < MaxWaiting || message.Type == "player_command") outbox.Enqueue(message);
            else dropped++;
            Monitor.PulseAll(gate);
        }
    }

    public void SendHello(string under, Message hello)
    {
        lock (gate)
        {
            if (under != epoch) return;
            outbox = new([hello, .. outbox.Where(OutlivesEpoch)]);
            saidHello = true;
            Monitor.PulseAll(gate);
        }
    }

    /// <summary>Takes one line of the reply to a request that was made <paramref name="under"/> an epoch.</summary>
    public void Deliver(string under, JObject line)
    {
        lock (gate)
        {
            if (under != epoch) return;
            if ((string?)line["type"] == "epoch")
            {
                Begin((string)line["data"]!["epoch"]!);
            }
            else if ((long?)line["seq"] is { } number && number > ack)
            {
                ack = number;
                inbox.Enqueue(line);
            }
        }
    }

    /// <summary>Waits for something to post. Null once closed.</summary>
    public Batch? NextBatch()
    {
        lock (gate)
        {
            while (!closed && posting == null && !(saidHello && outbox.Count > 0)) Monitor.Wait(gate);
            if (closed) return null;
            if (posting != null) return posting;
            List<Message> messages = [];
            var room = Message.MaxBytes;
            while (outbox.Count > 0 && (room -= outbox.Peek().Bytes) >= 0) messages.Add(outbox.Dequeue());
            if (dropped > 0)
            {
                var warning = $"{dropped} events and log lines were dropped: {MaxWaiting} were waiting.";
                messages.Add(Message.Log(LogLevel.Warning, warning));
            }
            dropped = 0;
            posting = new Batch(epoch, seq + 1, messages);
            seq += messages.Count;
            return posting;
        }
    }

    public void Confirm(Batch batch)
    {
        lock (gate)
        {
            if (posting == batch) posting = null;
            closed |= batch.Messages.Exists(message => message.Type == "bye");
        }
    }

    /// <summary>Stops posting. Unless <paramref name="now"/>, a connected mailbox first sends what is waiting.</summary>
    public void Close(bool now)
    {
        lock (gate)
        {
            closed |= now || !saidHello;
            Monitor.PulseAll(gate);
        }
    }

    private static bool OutlivesEpoch(Message message) =>
        message.Type == "log" || (message.Type is "event" or "player_command" && message.AgeSeconds < EventLifeSeconds);

    private void Begin(string next)
    {
        epoch = next;
        saidHello = false;
        ack = seq = 0;
        inbox.Clear();
        outbox = new((posting?.Messages ?? []).Concat(outbox).Where(OutlivesEpoch));
        posting = null;
    }
}
