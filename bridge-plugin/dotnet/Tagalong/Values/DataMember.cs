using System.Collections.Concurrent;
using System.Reflection;

namespace Tagalong;

/// <summary>
/// A public field, or a public property that only wraps a field. Computed properties are not data:
/// in Unity they recurse for ever (Vector3.normalized) or change the game (Renderer.material).
/// </summary>
internal sealed class DataMember(MemberInfo declared, FieldInfo field)
{
    private const BindingFlags Public = BindingFlags.Public | BindingFlags.Instance;
    private const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.IgnoreCase;

    /// <summary>Of an auto-property, of an anonymous type from either compiler, and Unity's (Vector2Int).</summary>
    private static readonly string[] BackingFields = ["<*>k__BackingField", "<*>i__Field", "<*>", "m_*"];

    private static readonly ConcurrentDictionary<Type, DataMember[]> Known = new();

    public string Name { get; } = Names.SnakeCase(declared.Name);

    public MemberInfo Declared => declared;

    public FieldInfo Field => field;

    public static DataMember[] Of(Type type) => Known.GetOrAdd(type, it => [.. Find(it)]);

    private static IEnumerable<DataMember> Find(Type type)
    {
        foreach (var field in type.GetFields(Public)) yield return new(field, field);
        foreach (var property in type.GetProperties(Public))
        {
            var field = BackingFields
                .Select(form => property.DeclaringType.GetField(form.Replace("*", property.Name), Private))
                .FirstOrDefault(it => it?.FieldType == property.PropertyType);
            if (field != null) yield return new(property, field);
        }
    }
}
