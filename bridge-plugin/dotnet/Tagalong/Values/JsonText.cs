using System.Collections;
using System.Collections.Concurrent;
using System.Globalization;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Tagalong;

/// <summary>Writes a game's values as JSON, within bounds, since they may be circular or endless.</summary>
internal sealed class JsonText(JsonWriter json, StringBuilder text, bool showsClassMembers)
{
    /// <summary>The bridge takes 32 levels, and a message adds a few.</summary>
    private const int MaxDepth = 24;
    private const int MaxValues = 100_000;

    private static readonly ConcurrentDictionary<Enum, string> EnumNames = new();

    private int count;

    /// <summary>Without <paramref name="showsClassMembers"/>, an instance of a class shows only its type.</summary>
    public static string Of(object? value, bool showsClassMembers = true)
    {
        var text = new StringBuilder();
        using var json = new JsonTextWriter(new StringWriter(text, CultureInfo.InvariantCulture));
        new JsonText(json, text, showsClassMembers).Write(value, 0);
        return text.ToString();
    }

    /// <summary>The same, to go inside a message.</summary>
    public static JRaw Raw(object? value) => new(Of(value));

    /// <summary>A destroyed Unity object is not null, but says that it equals null.</summary>
    public static bool IsMissing(object? value) => value == null || (value is not ValueType && value.Equals(null));

    private static string NameOf(Enum choice) => EnumNames.GetOrAdd(choice, it => Names.SnakeCase(it.ToString()));

    /// <summary>False for an object that can be enumerated but is no list, such as Unity's Transform.</summary>
    private static bool IsCollection(IEnumerable items) =>
        items is ICollection || ParameterType.ItemType(items.GetType()) != null;

    private void Write(object? value, int depth)
    {
        if (++count > MaxValues) throw new RefusalException($"it holds over {MaxValues} values.");
        if (depth > MaxDepth) throw new RefusalException($"it nests over {MaxDepth} deep, or holds itself.");
        if (text.Length > Message.MaxBytes) throw Message.TooLarge();
        switch (IsMissing(value) ? null : value)
        {
            case null or float.NaN or float.PositiveInfinity or float.NegativeInfinity:
            case double.NaN or double.PositiveInfinity or double.NegativeInfinity:
                json.WriteNull();
                break;
            case float or int or string or bool or double or long or decimal or char:
            case byte or sbyte or short or ushort or uint or ulong or byte[] or DateTime or Guid or Uri:
                json.WriteValue(value);
                break;
            case Enum choice:
                json.WriteValue(NameOf(choice));
                break;
            case TimeSpan span:
                json.WriteValue(span.TotalSeconds);
                break;
            case DateTimeOffset time:
                json.WriteValue(time.UtcDateTime);
                break;
            case IDictionary entries:
                WriteEntries(entries, depth + 1);
                break;
            case IEnumerable items when showsClassMembers || IsCollection(items):
                json.WriteStartArray();
                foreach (var item in items) Write(item, depth + 1);
                json.WriteEndArray();
                break;
            case var other when showsClassMembers || other is ValueType:
                WriteMembers(other, depth + 1);
                break;
            case var other:
                json.WriteValue($"<{other.GetType().Name}>");
                break;
        }
    }

    private void WriteEntries(IDictionary entries, int depth)
    {
        json.WriteStartObject();
        foreach (DictionaryEntry entry in entries)
        {
            var key = entry.Key is Enum choice ? NameOf(choice) : entry.Key;
            json.WritePropertyName(Convert.ToString(key, CultureInfo.InvariantCulture));
            Write(entry.Value, depth);
        }
        json.WriteEndObject();
    }

    private void WriteMembers(object value, int depth)
    {
        json.WriteStartObject();
        foreach (var member in DataMember.Of(value.GetType()))
        {
            json.WritePropertyName(member.Name, escape: false);
            Write(member.Field.GetValue(value), depth);
        }
        json.WriteEndObject();
    }
}
