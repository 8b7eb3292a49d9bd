using System.Reflection;

namespace Tagalong;

internal static class Exceptions
{
    /// <summary>What the game threw, without the wrappers that reflection and tasks put around it.</summary>
    public static Exception Cause(Exception error) =>
        error is TargetInvocationException or AggregateException or TypeInitializationException
        && error.InnerException is { } inner ? Cause(inner) : error;
}
