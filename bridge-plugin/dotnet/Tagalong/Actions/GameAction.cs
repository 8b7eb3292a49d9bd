using System.Collections;
using System.Reflection;
using Newtonsoft.Json.Linq;

namespace Tagalong;

/// <summary>A method as an action: what a hello says of it, and how an order calls it.</summary>
internal sealed class GameAction
{
    private readonly MethodInfo method;
    private readonly Func<object?> target;
    private readonly Func<Order, CancellationToken, object?>[] arguments;
    private readonly JObject schema = ParameterType.ObjectSchema();
    private readonly bool bound;

    /// <summary>
    /// A <paramref name="bound"/> method comes from a bindings file: orders cannot create or read its class
    /// instances.
    /// </summary>
    public GameAction(MethodInfo method, Func<object?> target, ActionAttribute about, bool bound)
    {
        this.method = method;
        this.target = target;
        this.bound = bound;
        if (method.ContainsGenericParameters)
        {
            throw new ArgumentException($"{method.Name} is generic, so an order cannot call it.");
        }
        Name = Names.Check(about.Name ?? Names.SnakeCase(method.Name));
        Standing = about.Standing;
        ReadOnly = about.ReadOnly;
        arguments = [.. method.GetParameters().Select(Argument)];
        Description = new JObject
        {
            ["name"] = Name,
            ["description"] = about.Description,
            ["schema"] = schema,
            ["read_only"] = about.ReadOnly,
            ["concurrent"] = about.Concurrent,
            ["resumable"] = about.Resumable,
            ["standing"] = about.Standing,
            ["dangerous"] = about.Dangerous,
        };
    }

    public string Name { get; }

    public bool Standing { get; }

    public bool ReadOnly { get; }

    public JObject Description { get; }

    public static List<GameAction> DeclaredBy(object target)
    {
        var actions = new List<GameAction>();
        var seen = new HashSet<RuntimeMethodHandle>();
        for (var type = target as Type ?? target.GetType(); type != null; type = type.BaseType)
        {
            foreach (var method in type.GetMethods(Members.Own))
            {
                if (method.GetCustomAttribute<ActionAttribute>() is not { } about) continue;
                if (target is Type && !method.IsStatic)
                {
                    throw new ArgumentException($"{method.Name} is not static: pass an instance of {type.Name}.");
                }
                if (seen.Add(method.GetBaseDefinition().MethodHandle))
                {
                    actions.Add(new(method, () => target, about, bound: false));
                }
            }
        }
        return actions;
    }

    /// <summary>Calls the method as a coroutine, whether it ends at once, is one itself, or gives a task.</summary>
    public IEnumerator Run(Order order, CancellationToken cancellation)
    {
        var values = arguments.Select(read => read(order, cancellation)).ToArray();
        var returned = method.Invoke(target(), values);
        if (returned is IEnumerator && typeof(IEnumerator).IsAssignableFrom(method.ReturnType))
        {
            yield return returned;
        }
        else if (returned is Task task)
        {
            yield return task;
            if (method.ReturnType.IsGenericType) order.Result = task.GetType().GetProperty("Result").GetValue(task);
        }
        else
        {
            order.Result ??= returned;
        }
    }

    public JToken WriteResult(Order order) =>
        order.Result == null ? JValue.CreateNull() : new JRaw(JsonText.Of(order.Result, showsClassMembers: !bound));

    private Func<Order, CancellationToken, object?> Argument(ParameterInfo parameter)
    {
        var type = parameter.ParameterType;
        if (type == typeof(Order)) return (order, _) => order;
        if (type == typeof(CancellationToken)) return (_, cancellation) => cancellation;
        if (parameter.IsOut) return (_, _) => null;

        var name = Names.SnakeCase(parameter.Name);
        var fallback = parameter.IsOptional && parameter.HasDefaultValue ? parameter.DefaultValue : null;
        if (fallback != null && Nullable.GetUnderlyingType(type) is { IsEnum: true } choice)
        {
            fallback = Enum.ToObject(choice, fallback);
        }
        ParameterType parameterType;
        try
        {
            parameterType = ParameterType.Of(type.IsByRef ? type.GetElementType() : type, allowsClasses: !bound);
        }
        catch (ArgumentException error)
        {
            if (bound && parameter.IsOptional) return (_, _) => fallback;
            throw new ArgumentException($"{parameter.Name} of {method.Name}: {error.Message}");
        }
        if (fallback != null) parameterType.Schema["default"] = JsonText.Raw(fallback);
        var required = !parameter.IsOptional && Nullable.GetUnderlyingType(type) == null;
        parameterType.AddTo(schema, name, required, parameter.GetCustomAttribute<ParameterAttribute>());

        return (order, _) =>
        {
            try
            {
                return (order.Data["parameters"] as JObject)?[name] is { } given ? parameterType.Read(given) : fallback;
            }
            catch (OverflowException)
            {
                throw new RefusalException($"{name} is out of range for its type, {type.Name}.");
            }
        };
    }
}
