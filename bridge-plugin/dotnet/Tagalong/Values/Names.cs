using System.Text.RegularExpressions;

namespace Tagalong;

internal static class Names
{
    private static readonly Regex Valid = new(@"^[A-Za-z0-9_-]{1,64}\z");
    private static readonly Regex WordStart = new("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

    public static string Check(string name) => Valid.IsMatch(name)
        ? name
        : throw new ArgumentException($"\"{name}\" cannot be a name: use 1 to 64 letters, digits, _ or -.");

    /// <summary>CreateAIPlayer becomes create_ai_player.</summary>
    public static string SnakeCase(string name) => WordStart.Replace(name, "_").ToLowerInvariant();

    public static bool Alike(string a, string b) => string.Equals(a, b, StringComparison.OrdinalIgnoreCase);
}
