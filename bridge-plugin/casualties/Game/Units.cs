namespace Tagalong.Casualties;

internal static class Units
{
    public static Point Position(this Component component)
    {
        var position = component.transform.position;
        return new(position.x, position.y);
    }

    /// <summary>To one decimal, so that state is not sent again for changes that nobody could use.</summary>
    public static double Rounded(this float value) => Math.Round(value, 1);

    public static object Rounded(this Point point) => new { X = point.X.Rounded(), Y = point.Y.Rounded() };

    /// <summary>Waits for some seconds of game time, or until <paramref name="done"/>.</summary>
    public static IEnumerator Seconds(float seconds, Func<bool>? done = null)
    {
        for (var end = Time.time + seconds; done?.Invoke() != true && Time.time < end;) yield return null;
    }
}
