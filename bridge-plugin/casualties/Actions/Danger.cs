namespace Tagalong.Casualties;

/// <summary>Getting and keeping away from enemies.</summary>
internal sealed class Danger(Companion companion, Surroundings surroundings)
{
    /// <summary>Outside <see cref="TooClose"/>, so that following and fleeing do not undo each other.</summary>
    public const float SafeDistance = 9;

    /// <summary>Where the starter pack flees.</summary>
    private const float TooClose = 6;

    /// <summary>Whether it is hurt, with an enemy beside it.</summary>
    public bool IsTooClose => IfHurt() is { } character && Enemies(character.Position, TooClose).Count > 0;

    /// <summary>Walks until it is that far from the enemies that are near, or as far as it can.</summary>
    public IEnumerator Retreat(Walker walker, float distance)
    {
        var threats = Enemies(companion.Require().Position, 2 * distance);
        if (threats.Count == 0) yield break;
        var centre = CentreOfBody();
        foreach (var frame in walker.WalkTowards(feet => distance - threats.Min(centre(feet).DistanceTo)))
        {
            yield return frame;
            if (Level.Current == null) break;
        }
    }

    /// <summary>Why it should not make a move, if it is hurt and the move closes on an enemy.</summary>
    public string? Forbids(Point from, Point to)
    {
        if (IfHurt() == null) return null;
        var centre = CentreOfBody();
        return Enemies(centre(to), SafeDistance).Exists(it => it.DistanceTo(centre(to)) < it.DistanceTo(centre(from)))
            ? "it is hurt, and the way leads near an enemy"
            : null;
    }

    /// <summary>Distances to enemies count from there, as they do in the state.</summary>
    private Func<Point, Point> CentreOfBody()
    {
        var height = companion.Controls.Build.Height;
        return feet => feet with { Y = feet.Y + height / 2 };
    }

    /// <summary>Hurt as the starter pack means it.</summary>
    private Character? IfHurt() =>
        Features.Has("flee") && Features.Has("bleeding") && companion.Character is { } it
        && (it.Limbs.Any(limb => limb.Bleeding > 0) || BodyState.Health(it) < 90 * it.Limbs.Count())
            ? it
            : null;

    private List<Point> Enemies(Point centre, float range) =>
        [.. surroundings.Enemies(centre, range).Select(it => it.Position())];
}
