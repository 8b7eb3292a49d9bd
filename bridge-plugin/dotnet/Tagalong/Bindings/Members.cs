using System.Reflection;

namespace Tagalong;

/// <summary>Finds the one member that a step of a path means, or says why there is none.</summary>
internal static class Members
{
    private const int MaxHints = 5;
    public const BindingFlags Own = BindingFlags.DeclaredOnly
        | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

    private static readonly Dictionary<Type, string> Keywords = new()
    {
        [typeof(bool)] = "bool",
        [typeof(byte)] = "byte",
        [typeof(short)] = "short",
        [typeof(int)] = "int",
        [typeof(uint)] = "uint",
        [typeof(long)] = "long",
        [typeof(float)] = "float",
        [typeof(double)] = "double",
        [typeof(string)] = "string",
    };

    /// <summary>The items that pass, or all of them if none does.</summary>
    public static List<T> Prefer<T>(List<T> items, Predicate<T> test) =>
        items.Exists(test) ? items.FindAll(test) : items;

    public static MemberInfo Value(Type type, string name)
    {
        var found = Named(type, name);
        return found.Find(IsReadable)
            ?? throw new ArgumentException(found[0] is MethodInfo
                ? $"{name} is a method: write {name}() to call it at every reading."
                : $"{name} cannot be read.");
    }

    /// <summary>The <paramref name="signature"/>, such as "int, string", chooses among overloads.</summary>
    public static MethodInfo Method(Type type, string name, string? signature)
    {
        // An override comes before the method that it overrides.
        var overloads = Named(type, name).OfType<MethodInfo>().GroupBy(Signature).Select(it => it.First()).ToList();
        if (overloads.Count == 0) throw new ArgumentException($"{name} is not a method.");
        var wanted = signature?.Replace(" ", "");
        var found = overloads.FindAll(it => wanted == null || Names.Alike(Signature(it).Replace(" ", ""), wanted));
        if (found.Count == 1) return found[0];
        var forms = string.Join(" or ", overloads.Select(it => $"{it.Name}({Signature(it)})"));
        throw new ArgumentException(found.Count == 0
            ? $"there is no {name}({signature}), only {forms}."
            : $"{name} has overloads: write {forms}.");
    }

    public static bool Has(Type type, string name) => All(type).Any(it => Names.Alike(it.Name, name));

    public static bool IsStatic(MemberInfo member) =>
        (member as FieldInfo)?.IsStatic ?? (member as MethodInfo ?? ((PropertyInfo)member).GetGetMethod(true)).IsStatic;

    /// <summary>Private members too, which reflection does not list for a type's ancestors.</summary>
    private static IEnumerable<MemberInfo> All(Type type)
    {
        var lineage = new List<Type>();
        for (var it = type; it != null; it = it.BaseType) lineage.Add(it);
        if (type.IsInterface) lineage.AddRange(type.GetInterfaces());
        return lineage.SelectMany(it => it.GetMembers(Own)).Where(it => it is FieldInfo or PropertyInfo or MethodInfo);
    }

    private static List<MemberInfo> Named(Type type, string name)
    {
        var found = Prefer(All(type).Where(it => Names.Alike(it.Name, name)).ToList(), it => it.Name == name);
        var spellings = found.Select(it => it.Name).Distinct().ToList();
        if (spellings.Count == 1) return found;
        if (spellings.Count > 1) throw new ArgumentException($"{name} could be {string.Join(" or ", spellings)}.");

        // Those that share the most pairs of letters with the name come first.
        var pairs = Enumerable.Range(1, name.Length - 1).Select(i => name.Substring(i - 1, 2)).Take(64).ToList();
        var hints = All(type)
            .Where(it => it.DeclaringType != typeof(object) && it is not MethodInfo { IsSpecialName: true })
            .Select(it => it.Name).Where(it => it[0] != '<').Distinct()
            .OrderByDescending(it => pairs.Count(pair => it.IndexOf(pair, StringComparison.OrdinalIgnoreCase) >= 0))
            .Take(MaxHints);
        throw new ArgumentException($"{type.Name} has no member {name}. Nearest: {string.Join(", ", hints)}.");
    }

    private static bool IsReadable(MemberInfo member) =>
        member is FieldInfo || (member is PropertyInfo { CanRead: true } it && it.GetIndexParameters().Length == 0);

    private static string Signature(MethodInfo method) =>
        string.Join(", ", method.GetParameters().Select(it => Spell(it.ParameterType)));

    private static string Spell(Type type)
    {
        if (type.HasElementType) return Spell(type.GetElementType()) + (type.IsArray ? "[]" : "&");
        if (type.IsGenericType)
        {
            return $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Spell))}>";
        }
        return Keywords.TryGetValue(type, out var keyword) ? keyword : type.Name;
    }
}
