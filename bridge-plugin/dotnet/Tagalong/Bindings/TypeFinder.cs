using System.Diagnostics;
using System.Reflection;

namespace Tagalong;

/// <summary>
/// Where paths start: the types of every loaded assembly, and the instances that the engine can find.
/// </summary>
internal sealed class TypeFinder(Func<Type, object?>? find)
{
    private readonly Dictionary<Type, Func<object?>> instances = [];
    private ILookup<string, Type>? types;

    /// <summary>The types with this full name, or else this short one. Letter case only settles a tie.</summary>
    public List<Type> TypesNamed(string name)
    {
        types ??= AppDomain.CurrentDomain.GetAssemblies().Where(it => it != typeof(TypeFinder).Assembly)
            .SelectMany(TypesOf).ToLookup(type => type.Name, StringComparer.OrdinalIgnoreCase);
        var found = types[name.Substring(name.LastIndexOf('.') + 1)]
            .Where(type => $".{FullName(type)}".EndsWith($".{name}", StringComparison.OrdinalIgnoreCase)).ToList();
        found = Members.Prefer(found, type => Names.Alike(FullName(type), name));
        return Members.Prefer(found, type => FullName(type).EndsWith(name, StringComparison.Ordinal));
    }

    public static string FullName(Type type) => type.FullName.Replace('+', '.');

    /// <summary>A search of the scene is slow, so its answer is kept while it lives, and a miss for a second.</summary>
    public Func<object?>? InstanceOf(Type type)
    {
        if (find == null) return null;
        if (instances.TryGetValue(type, out var known)) return known;
        object? instance = null;
        Stopwatch? sinceMiss = null;
        return instances[type] = () =>
        {
            if (!JsonText.IsMissing(instance) || sinceMiss?.ElapsedMilliseconds < 1000) return instance;
            instance = find(type);
            sinceMiss = JsonText.IsMissing(instance) ? Stopwatch.StartNew() : null;
            return instance;
        };
    }

    private static IEnumerable<Type> TypesOf(Assembly assembly)
    {
        try
        {
            return assembly.GetTypes();
        }
        catch (ReflectionTypeLoadException partly)
        {
            // Games often hold types whose own dependencies were left out.
            return partly.Types.Where(type => type != null);
        }
    }
}
