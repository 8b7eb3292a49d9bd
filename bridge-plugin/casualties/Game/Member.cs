using System.Globalization;
using System.Reflection;

namespace Tagalong.Casualties;

/// <summary>A class of the game's or a member of one, looked up by name, since any update may rename it.</summary>
internal abstract class Member(string name)
{
    protected const BindingFlags Any =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

    public string Name => name;

    public abstract bool Found { get; }

    protected static Type? FindClass(string name) => Type.GetType($"{name.Split('.')[0]}, Assembly-CSharp");

    protected static string MemberName(string name) => name.Split('.', '(')[1];

    protected RefusalException Missing() => new($"This version of the game has no {name}.");
}

internal sealed class Class(string name) : Member(name)
{
    private readonly Type? type = FindClass(name);

    public override bool Found => type != null;

    public Type Type => type ?? throw Missing();
}

/// <summary>A field or a property, such as "Body.hunger". One of another type counts as missing.</summary>
internal sealed class Value<T>(string name) : Member(name)
{
    private static readonly bool IsNumber = typeof(T) == typeof(float) || typeof(T) == typeof(int);

    private readonly MemberInfo? member = FindClass(name)?.GetMember(MemberName(name), Any).FirstOrDefault(HasRightType);

    public override bool Found => member != null;

    /// <summary>The <paramref name="owner"/> is null for a static member.</summary>
    public T Of(object? owner)
    {
        var value = member is FieldInfo field ? field.GetValue(owner) : Property.GetValue(owner);
        return (T)(IsNumber ? Convert.ChangeType(value, typeof(T), CultureInfo.InvariantCulture) : value);
    }

    public void Set(object owner, T value)
    {
        if (member is FieldInfo field) field.SetValue(owner, value);
        else Property.SetValue(owner, value);
    }

    private PropertyInfo Property => member as PropertyInfo ?? throw Missing();

    private static bool HasRightType(MemberInfo member) =>
        ((member as FieldInfo)?.FieldType ?? (member as PropertyInfo)?.PropertyType) is { } type
        && (IsNumber
            ? Type.GetTypeCode(type) is >= TypeCode.SByte and <= TypeCode.Double
            : typeof(T).IsAssignableFrom(type));
}

/// <summary>A method, such as "Body.GetItem(Int32)". It may have further parameters, if they are optional.</summary>
internal sealed class Method(string name) : Member(name)
{
    private readonly MethodInfo? method = FindClass(name)?.GetMethods(Any).FirstOrDefault(it => Matches(it, name));

    public override bool Found => method != null;

    public MethodInfo Info => method ?? throw Missing();

    public object Call(object? owner, params object?[] arguments)
    {
        var defaults = Info.GetParameters().Skip(arguments.Length).Select(it => it.DefaultValue);
        return Info.Invoke(owner, [.. arguments, .. defaults]);
    }

    private static bool Matches(MethodInfo method, string name)
    {
        if (method.Name != MemberName(name)) return false;
        var types = name.Split('(', ')')[1].Split([", "], StringSplitOptions.RemoveEmptyEntries);
        var parameters = method.GetParameters();
        return parameters.Take(types.Length).Select(it => it.ParameterType.Name).SequenceEqual(types)
            && parameters.Skip(types.Length).All(it => it.IsOptional);
    }
}
