using System.Collections;
using System.Globalization;
using System.Reflection;
using Newtonsoft.Json.Linq;

namespace Tagalong;

/// <summary>What a parameter takes: the schema that the bridge checks, and how to read what passed.</summary>
internal sealed class ParameterType(JObject schema, Func<JToken, object?> read)
{
    public JObject Schema => schema;

    public object? Read(JToken json) => json.Type == JTokenType.Null ? null : read(json);

    /// <summary>Without <paramref name="allowsClasses"/>, an order cannot construct the game's objects.</summary>
    public static ParameterType Of(Type type, bool allowsClasses, params Type[] within)
    {
        type = Nullable.GetUnderlyingType(type) ?? type;
        if (within.Contains(type)) throw new ArgumentException($"{type.Name} holds itself, so it has no schema.");
        ParameterType Inner(Type inner) => Of(inner, allowsClasses, [.. within, type]);

        if (type == typeof(string)) return new(Typed("string"), json => (string?)json);
        if (type == typeof(bool)) return new(Typed("boolean"), json => (bool)json);
        if (type == typeof(TimeSpan)) return new(Typed("number"), json => TimeSpan.FromSeconds((double)json));
        if (type.IsEnum) return Choice(type);
        if (Type.GetTypeCode(type) is >= TypeCode.SByte and <= TypeCode.UInt64) return Number(type, whole: true);
        if (Type.GetTypeCode(type) is >= TypeCode.Single and <= TypeCode.Decimal) return Number(type, whole: false);
        if (type.GetGenericArguments() is { Length: 2 } pair && pair[0] == typeof(string))
        {
            var made = typeof(Dictionary<,>).MakeGenericType(pair);
            if (type.IsAssignableFrom(made)) return Entries(made, Inner(pair[1]));
        }
        if (ItemType(type) is { } item)
        {
            var made = typeof(List<>).MakeGenericType(item);
            if (type == item.MakeArrayType() || type.IsAssignableFrom(made)) return Items(type, item, Inner(item));
        }
        var canMake = type.IsValueType || (allowsClasses && type.GetConstructor(Type.EmptyTypes) != null);
        if (canMake && DataMember.Of(type).Length > 0) return Members(type, Inner);
        throw new ArgumentException($"{type.Name} cannot come from an order. Numbers, text, enums, structs and lists can.");
    }

    public static Type? ItemType(Type type) => type.GetInterfaces().Concat([type])
        .FirstOrDefault(it => it.IsGenericType && it.GetGenericTypeDefinition() == typeof(IEnumerable<>))
        ?.GetGenericArguments()[0];

    /// <summary>The schema of an object, to which <see cref="AddTo"/> adds members.</summary>
    public static JObject ObjectSchema() =>
        new() { ["type"] = "object", ["properties"] = new JObject(), ["required"] = new JArray() };

    public void AddTo(JObject parent, string name, bool required, ParameterAttribute? about)
    {
        if (about?.Description != null) schema["description"] = about.Description;
        if (about?.Min > double.NegativeInfinity) schema["minimum"] = about.Min;
        if (about?.Max < double.PositiveInfinity) schema["maximum"] = about.Max;
        parent["properties"]![name] = schema;
        if (required) ((JArray)parent["required"]!).Add(name);
    }

    private static JObject Typed(string type) => new() { ["type"] = type };

    private static ParameterType Choice(Type type)
    {
        var names = Enum.GetNames(type).ToLookup(Names.SnakeCase);
        var schema = Typed("string");
        schema["enum"] = new JArray(names.Select(it => it.Key));
        return new(schema, json => Enum.Parse(type, names[(string)json!].First()));
    }

    private static ParameterType Number(Type type, bool whole) => new(Typed(whole ? "integer" : "number"), json =>
    {
        var number = Convert.ChangeType(((JValue)json).Value, type, CultureInfo.InvariantCulture);
        return number is float single && float.IsInfinity(single) ? throw new OverflowException() : number;
    });

    private static ParameterType Entries(Type type, ParameterType value)
    {
        var schema = Typed("object");
        schema["additionalProperties"] = value.Schema;
        return new(schema, json =>
        {
            var entries = (IDictionary)Activator.CreateInstance(type);
            foreach (var entry in (JObject)json) entries[entry.Key] = value.Read(entry.Value!);
            return entries;
        });
    }

    private static ParameterType Items(Type type, Type itemType, ParameterType item)
    {
        var schema = Typed("array");
        schema["items"] = item.Schema;
        return new(schema, json =>
        {
            var items = Array.CreateInstance(itemType, ((JArray)json).Count);
            for (var i = 0; i < items.Length; i++) items.SetValue(item.Read(json[i]!), i);
            return type.IsArray ? items : Activator.CreateInstance(typeof(List<>).MakeGenericType(itemType), [items]);
        });
    }

    /// <summary>A struct needs all its members. A class has initializers for those that are left out.</summary>
    private static ParameterType Members(Type type, Func<Type, ParameterType> typeOf)
    {
        var schema = ObjectSchema();
        var types = DataMember.Of(type).ToDictionary(member => member, member => typeOf(member.Field.FieldType));
        foreach (var member in types.Keys)
        {
            var required = type.IsValueType && Nullable.GetUnderlyingType(member.Field.FieldType) == null;
            types[member].AddTo(schema, member.Name, required, member.Declared.GetCustomAttribute<ParameterAttribute>());
        }
        return new(schema, json =>
        {
            var value = Activator.CreateInstance(type);
            foreach (var member in types.Keys)
            {
                if (json[member.Name] is { } given) member.Field.SetValue(value, types[member].Read(given));
            }
            return value;
        });
    }
}
