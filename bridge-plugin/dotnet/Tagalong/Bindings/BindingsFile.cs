using System.Globalization;
using System.Text.RegularExpressions;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Tagalong;

/// <summary>
/// A file that people type: JSON with comments and trailing commas. Gathers problems with their places.
/// </summary>
internal sealed class BindingsFile
{
    private const int MaxBytes = 1024 * 1024;
    private const int MaxDepth = 16;
    private const int MaxProblems = 20;

    private readonly string name;
    private readonly List<string> problems = [];

    public BindingsFile(string path)
    {
        name = Path.GetFileName(path);
        if (new FileInfo(path).Length > MaxBytes) throw new InvalidDataException($"{name}: the file is over 1 MiB.");
        using var reader = new JsonTextReader(File.OpenText(path))
        {
            DateParseHandling = DateParseHandling.None,
            MaxDepth = MaxDepth,
        };
        try
        {
            Root = JToken.ReadFrom(reader, new() { DuplicatePropertyNameHandling = DuplicatePropertyNameHandling.Error });
            // Reading on makes the reader object to anything but comments after the end.
            while (reader.Read()) { }
        }
        catch (JsonReaderException error)
        {
            var cause = Regex.Replace(error.Message, " Path '.*", "", RegexOptions.Singleline);
            var line = Math.Max(1, error.LineNumber);
            throw new InvalidDataException($"{name}:{line}:{error.LinePosition}: not valid JSON: {cause}");
        }
    }

    public JToken Root { get; }

    public static string Text(JToken value) =>
        value.Type == JTokenType.String ? ((string)value!).Trim() : throw Expected("text in quotes", value);

    public static bool Flag(JToken value) =>
        bool.TryParse(Plain(value), out var flag) ? flag : throw Expected("true or false", value);

    public static Uri Url(JToken value) =>
        Uri.TryCreate(Plain(value), UriKind.Absolute, out var url) && url.Scheme == "http"
            ? url
            : throw Expected("an address such as \"http://127.0.0.1:8765\"", value);

    public static void Exactly(string wanted, JToken value)
    {
        if (Plain(value) != wanted) throw Expected(wanted, value);
    }

    public IEnumerable<JProperty> Entries(JToken? node)
    {
        if (node is JObject members) return members.Properties();
        if (node != null) Report(node, Expected("an object in { }", node).Message);
        return [];
    }

    /// <summary>The value of each known key, typed in any letter case. Null if it is not given.</summary>
    public Dictionary<string, JToken?> Section(JToken node, params string[] known)
    {
        var values = known.ToDictionary(key => key, JToken? (_) => null);
        foreach (var entry in Entries(node))
        {
            var key = known.FirstOrDefault(it => Names.Alike(it, entry.Name) || it == Names.SnakeCase(entry.Name));
            if (key == null) Report(entry, $"unknown key. Known: {string.Join(", ", known)}.");
            else if (values[key] != null) Report(entry, $"\"{key}\" is given twice.");
            else if (entry.Value.Type != JTokenType.Null || key == "each") values[key] = entry.Value;
        }
        return values;
    }

    /// <summary>
    /// Uses a value, if it is given. What <paramref name="use"/> objects to is a problem at its place.
    /// </summary>
    public void Check(JToken? value, Action<JToken> use)
    {
        try
        {
            if (value != null) use(value);
        }
        catch (Exception error) when (error is ArgumentException or TypeLoadException or IOException)
        {
            Report(value!, error.Message);
        }
    }

    public void Report(JToken node, string problem)
    {
        // Json.NET knows where a token ends, so the end of the key is the place nearest to a value's start.
        IJsonLineInfo place = node.Parent as JProperty ?? node;
        var key = node.Path == "" ? "" : $"{node.Path}: ";
        problems.Add($"{name}:{place.LineNumber}:{place.LinePosition}: {key}{problem}");
        if (problems.Count == MaxProblems) ThrowProblems();
    }

    public void ThrowProblems()
    {
        if (problems.Count > 0) throw new InvalidDataException(string.Join("\n", problems));
    }

    private static string? Plain(JToken value) => (value as JValue)?.ToString(CultureInfo.InvariantCulture);

    private static ArgumentException Expected(string what, JToken value)
    {
        var found = value is JValue ? value.ToString(Formatting.None) : value is JArray ? "a list" : "an object";
        return new($"expected {what}, not {found}.");
    }
}
