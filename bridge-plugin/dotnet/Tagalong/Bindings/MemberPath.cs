using System.Collections;
using System.Globalization;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Tagalong;

/// <summary>
/// A path such as Game.Players[0].health. Its members are fixed when the file loads: no order can steer
/// it.
/// </summary>
internal sealed class MemberPath
{
    private const int MaxLength = 500;

    private static readonly Regex Part = new(@"^(?<name>\w+)(\((?<signature>[^()]*)\))?(\[(?<index>[0-9]{1,9})\])*\z");

    private readonly List<KeyValuePair<string, Func<object?, object?>>> steps = [];
    private readonly TypeFinder finder;
    private string walked;
    private bool hasInstance;

    private MemberPath(Type type, bool hasInstance, TypeFinder finder)
    {
        Type = type;
        walked = type.Name;
        this.hasInstance = hasInstance;
        this.finder = finder;
    }

    /// <summary>The declared type of what the path leads to.</summary>
    public Type Type { get; private set; }

    public static MemberPath ToValue(string text, Type? item, TypeFinder finder)
    {
        var path = Begin(text, item, finder, out var rest);
        foreach (var step in rest) path.Follow(step);
        return path;
    }

    /// <summary>The path to the object whose <paramref name="method"/> the text names.</summary>
    public static MemberPath ToMethod(string text, TypeFinder finder, out MethodInfo method)
    {
        var path = Begin(text, null, finder, out var rest);
        foreach (var step in rest.Take(rest.Count - 1)) path.Follow(step);
        var last = rest[rest.Count - 1];
        if (last.Groups["index"].Success) throw new ArgumentException("an action's path must end at a method.");
        var signature = last.Groups["signature"];
        method = Members.Method(path.Type, last.Groups["name"].Value, signature.Success ? signature.Value : null);
        path.Approach(method);
        return path;
    }

    /// <summary>What "each" goes through. For a dictionary it is a pair with Key and Value.</summary>
    public static Type? ItemType(Type type) => type == typeof(string) ? null : ParameterType.ItemType(type);

    /// <summary>Null while anything on the way is.</summary>
    public object? Read(object? from) => Walk(from, out _);

    /// <summary>The object to call a method on. Null only for a static one.</summary>
    public object? Require()
    {
        var owner = Walk(null, out var missing);
        return missing == null ? owner : throw new RefusalException($"{missing} is not there at the moment.");
    }

    private static MemberPath Begin(string text, Type? item, TypeFinder finder, out List<Match> rest)
    {
        if (text.Length > MaxLength) throw new ArgumentException($"a path may have {MaxLength} characters at most.");
        rest = [.. text.Split('.').Select(step => Part.Match(step.Trim()))];
        if (!rest.TrueForAll(it => it.Success) || (item == null && rest.Count < 2))
        {
            var example = item == null ? "Player.Instance.health" : "stats.health";
            throw new ArgumentException($"\"{text}\" is not a path such as {example}.");
        }
        if (item != null) return new MemberPath(item, hasInstance: true, finder);

        for (var length = rest.Count - 1; length > 0; length--)
        {
            var name = string.Join(".", rest.Take(length).Select(it => it.Value));
            var next = rest[length].Groups["name"].Value;
            var types = Members.Prefer(finder.TypesNamed(name), type => Members.Has(type, next));
            if (types.Count > 1)
            {
                throw new ArgumentException($"{name} could be {string.Join(" or ", types.Take(5).Select(TypeFinder.FullName))}.");
            }
            if (types.Count == 0) continue;
            // In Game.Player.health, Player may be both a nested type and a member. The member is meant.
            if (length > 1 && types[0].DeclaringType is { } outer && Members.Has(outer, types[0].Name)) continue;
            rest.RemoveRange(0, length);
            return new MemberPath(types[0], hasInstance: false, finder);
        }
        throw new ArgumentException($"\"{text}\" does not start with the name of a loaded type.");
    }

    private object? Walk(object? value, out string? missing)
    {
        foreach (var step in steps)
        {
            missing = step.Key;
            value = step.Value(value);
            if (JsonText.IsMissing(value)) return null;
        }
        missing = null;
        return value;
    }

    private void Follow(Match step)
    {
        var name = step.Groups["name"].Value;
        if (step.Groups["signature"].Value.Trim() != "")
        {
            throw new ArgumentException($"{name} cannot be given arguments inside a path.");
        }
        var member = step.Groups["signature"].Success ? Members.Method(Type, name, "") : Members.Value(Type, name);
        Approach(member);
        walked += $".{member.Name}";
        switch (member)
        {
            case FieldInfo field:
                Add(field.FieldType, field.GetValue);
                break;
            case PropertyInfo property:
                Add(property.PropertyType, property.GetValue);
                break;
            case MethodInfo method:
                if (method.ReturnType == typeof(void) || method.ContainsGenericParameters)
                {
                    throw new ArgumentException($"{name}() gives nothing to read.");
                }
                Add(method.ReturnType, owner => method.Invoke(owner, null));
                break;
        }
        foreach (Capture digits in step.Groups["index"].Captures)
        {
            var index = int.Parse(digits.Value, CultureInfo.InvariantCulture);
            var item = ItemType(Type);
            if (item == null || typeof(IDictionary).IsAssignableFrom(Type))
            {
                throw new ArgumentException($"{walked} is not a list.");
            }
            walked += $"[{index}]";
            Add(item, list => ((IEnumerable)list!).Cast<object?>().ElementAtOrDefault(index));
        }
    }

    /// <summary>Gets hold of an instance, if the path has none yet and the member needs one.</summary>
    private void Approach(MemberInfo member)
    {
        if (hasInstance || Members.IsStatic(member)) return;
        var instance = finder.InstanceOf(Type)
            ?? throw new ArgumentException($"{member.Name} is not static. Start at a static member that holds a {Type.Name}.");
        Add(Type, _ => instance());
    }

    private void Add(Type type, Func<object?, object?> read)
    {
        Type = Nullable.GetUnderlyingType(type) ?? type;
        hasInstance = true;
        steps.Add(new(walked, read));
    }
}
