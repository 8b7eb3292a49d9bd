using System.Diagnostics;
using System.Globalization;
using System.Text;
using System.Text.RegularExpressions;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Tagalong;

/// <summary>One line for the bridge. It gets its number only when it is posted.</summary>
internal sealed class Message
{
    /// <summary>The bridge takes 16 MiB in one request; the rest is room for envelopes.</summary>
    public const int MaxBytes = 15 * 1024 * 1024;

    private const int MaxLogLength = 2000;

    private static readonly Regex ManyDigits = new("[0-9]{19}");
    private static readonly Regex TextOrNumber =
        new(@"""(?:[^""\\]+|\\.)*""|(?<long>-?[0-9]{19,})(?![0-9.eE])|[0-9][0-9.eE+-]*");

    private readonly long made = Stopwatch.GetTimestamp();
    private readonly string data;

    public Message(string type, JObject data)
    {
        Type = type;
        this.data = data.ToString(Formatting.None);
        Bytes = Encoding.UTF8.GetByteCount(this.data) + 64;
        if (Bytes > MaxBytes) throw TooLarge();
    }

    public string Type { get; }

    public int Bytes { get; }

    public double AgeSeconds => (Stopwatch.GetTimestamp() - made) / (double)Stopwatch.Frequency;

    public static RefusalException TooLarge() => new($"a message may have {MaxBytes >> 20} MiB at most.");

    /// <summary>The <paramref name="outcome"/> is "result", "error" or "cancelled".</summary>
    public static Message Result(string id, string outcome, JToken value)
    {
        var data = new JObject { ["id"] = id, ["success"] = outcome == "result" };
        if (value.Type != JTokenType.Null) data[outcome] = outcome == "error" ? Clip((string)value!) : value;
        return new("order_result", data);
    }

    public static Message Log(LogLevel level, string text) =>
        new("log", new() { ["level"] = JsonText.Raw(level), ["message"] = Clip(text) });

    /// <summary>Reads a line from the bridge. Text stays text, even when it looks like a date.</summary>
    public static JObject Parse(string line)
    {
        // This build of Json.NET reads no whole number beyond a long. As text, each keeps all its digits.
        if (ManyDigits.IsMatch(line))
        {
            line = TextOrNumber.Replace(line, it =>
                it.Groups["long"].Success && !FitsLong(it.Value) ? $"\"{it}\"" : it.Value);
        }
        using var reader = new JsonTextReader(new StringReader(line)) { DateParseHandling = DateParseHandling.None };
        return JObject.Load(reader);
    }

    public string ToLine(long seq) => $"{{\"type\":\"{Type}\",\"seq\":{seq},\"data\":{data}}}\n";

    private static bool FitsLong(string number) =>
        long.TryParse(number, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out _);

    private static string Clip(string text) => text.Length > MaxLogLength ? text.Substring(0, MaxLogLength) : text;
}
