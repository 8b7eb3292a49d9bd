using System.Reflection;

namespace Tagalong.Casualties;

/// <summary>
/// The game has one player, so what the companion does can open screens on the player's side. This keeps
/// such a method from running during one call of ours. At any other time it runs as usual.
/// </summary>
internal static class Interception
{
    private static readonly HashSet<Method> Patched = [];
    private static List<object?>? skipped;

    /// <summary>Gives the first argument of each call to <paramref name="method"/> that was skipped.</summary>
    public static List<object?> Without(Method method, Action call)
    {
        Patch(method);
        var calls = skipped = [];
        try
        {
            call();
            return calls;
        }
        finally
        {
            skipped = null;
        }
    }

    /// <summary>By name, since the Harmony that comes with BepInEx differs from one version to the next.</summary>
    private static void Patch(Method method)
    {
        if (Patched.Contains(method)) return;
        var harmonyClass = Type.GetType("HarmonyLib.Harmony, 0Harmony", throwOnError: true);
        var processor = Call(Activator.CreateInstance(harmonyClass, "tagalong.casualties"), "CreateProcessor", method.Info);
        var takesObject = method.Info.GetParameters().FirstOrDefault()?.ParameterType.IsClass == true;
        var prefix = takesObject ? nameof(Prefix) : nameof(PrefixWithoutArgument);
        Call(processor, "AddPrefix", typeof(Interception).GetMethod(prefix, BindingFlags.NonPublic | BindingFlags.Static));
        Call(processor, "Patch");
        Patched.Add(method);
    }

    private static object Call(object owner, string name, params object[] arguments) =>
        owner.GetType().GetMethod(name, Type.GetTypeArray(arguments)).Invoke(owner, arguments);

    /// <summary>Harmony passes the first argument as __0, and skips the game's method on false.</summary>
    private static bool Prefix(object? __0)
    {
        skipped?.Add(__0);
        return skipped == null;
    }

    private static bool PrefixWithoutArgument() => Prefix(null);
}
