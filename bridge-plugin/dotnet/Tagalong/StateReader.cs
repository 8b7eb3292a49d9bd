using System.Text;
using Newtonsoft.Json.Linq;

namespace Tagalong;

/// <summary>Reads the game's state as one text for each name, and sends again those that differ.</summary>
internal sealed class StateReader(Action<LogLevel, string> log)
{
    /// <summary>Half a message, which leaves room for the actions in a hello.</summary>
    private const int MaxBytes = Message.MaxBytes / 2;

    private readonly Dictionary<string, Func<string>> readers = [];
    private readonly Dictionary<string, string> sent = [];
    private readonly HashSet<string> failing = [];

    public IEnumerable<string> Names => readers.Keys;

    public void Add(string name, Func<string> read)
    {
        if (readers.ContainsKey(name)) throw new ArgumentException($"The state already has {name}.");
        readers[name] = read;
    }

    public JObject ReadWhole()
    {
        sent.Clear();
        return ReadPatch([]);
    }

    /// <summary>A state_update, or null if nothing has changed.</summary>
    public Message? ReadChanges()
    {
        var remove = new JArray();
        var patch = ReadPatch(remove);
        if (patch.Count + remove.Count == 0) return null;
        return new Message("state_update", new() { ["patch"] = patch, ["remove"] = remove });
    }

    private JObject ReadPatch(JArray remove)
    {
        var patch = new JObject();
        var room = MaxBytes;
        foreach (var name in Names)
        {
            var before = sent.TryGetValue(name, out var text) ? text : "null";
            var now = sent[name] = Read(name, ref room);
            if (now == before) continue;
            // The bridge merges objects, so the old one must go or it would keep members that have gone.
            if (now == "null" || before[0] == '{') remove.Add(name);
            if (now != "null") patch[name] = new JRaw(now);
        }
        return patch;
    }

    private string Read(string name, ref int room)
    {
        try
        {
            var text = readers[name]();
            var bytes = Encoding.UTF8.GetByteCount(text);
            if (bytes > room) throw new RefusalException("the state would be too large to send.");
            room -= bytes;
            failing.Remove(name);
            return text;
        }
        catch (Exception error)
        {
            if (failing.Add(name)) log(LogLevel.Warning, $"Cannot read {name}: {Exceptions.Cause(error).Message}");
            return "null";
        }
    }
}
