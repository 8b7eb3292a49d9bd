namespace Tagalong.Walking;

/// <summary>
/// Takes a body to a goal: walks, crouches, drops and jumps, and searches again when a move goes wrong.
/// Its walks are coroutines of one frame an item.
/// </summary>
/// <param name="isSolid">Whether the tile from (x, y) to (x + 1, y + 1) is in the way.</param>
/// <param name="clock">The game's time in seconds, which stands still while it is paused.</param>
public sealed class Walker(ISideOnBody body, Func<int, int, bool> isSolid, Func<float> clock)
{
    private const int MaxSetbacks = 12;
    private const float SecondsToGetUp = 15;

    private static readonly TimeSpan SearchBudget = TimeSpan.FromMilliseconds(3);

    private readonly Legs legs = new(body, clock);

    /// <summary>Why the last walk ended short of its goal. Null if it arrived.</summary>
    public string? Failure { get; private set; }

    /// <summary>Asked before each move, with where the feet are and will be. A reason ends the walk there.</summary>
    public Func<Point, Point, string?>? Veto { get; set; }

    /// <summary>
    /// Within <paramref name="distance"/> of a point, measured from the body's nearest part, feet to head.
    /// </summary>
    public Goal Near(Point point, float distance)
    {
        var height = body.Build.Height;
        // Resting places are a tile apart, so none need be nearer than this.
        var reach = Math.Max(distance, 0.8f);
        return feet => point.DistanceTo(feet with { Y = Math.Max(feet.Y, Math.Min(feet.Y + height, point.Y)) }) - reach;
    }

    /// <summary>Does not set off unless it has found the whole way.</summary>
    public IEnumerable<object?> WalkTo(Goal goal) => Walk(goal, Travel(goal, acceptsNearest: false));

    /// <summary>If there is no whole way, goes to the nearest place that it can reach.</summary>
    public IEnumerable<object?> WalkTowards(Goal goal) => Walk(goal, Travel(goal, acceptsNearest: true));

    /// <summary>Heads for a column with no search. It jumps onto what is in the way, and stops at a harmful drop.</summary>
    public IEnumerable<object?> WalkStraight(float x, Goal goal) => Walk(goal, HeadFor(x));

    private IEnumerable<object?> Walk(Goal goal, IEnumerable<object?> frames)
    {
        Failure = null;
        try
        {
            foreach (var frame in Settle().Concat(frames).Concat(Settle()))
            {
                if (HasArrived(goal)) break;
                yield return frame;
            }
            Failure = HasArrived(goal) ? null : Failure ?? "something is in the way";
        }
        finally
        {
            body.Release();
        }
    }

    private bool HasArrived(Goal goal) => body.CanMove && body.Grounded && goal(body.Feet) <= 0;

    private IEnumerable<object?> Settle()
    {
        for (var end = clock() + SecondsToGetUp; Failure == null && !(body.CanMove && body.Grounded);)
        {
            body.Release();
            if (clock() > end) Failure = "it cannot get to its feet";
            yield return null;
        }
    }

    private IEnumerable<object?> Travel(Goal goal, bool acceptsNearest)
    {
        var avoided = new List<Move>();
        for (var setbacks = 0; setbacks < MaxSetbacks && Failure == null; setbacks++)
        {
            var build = body.Build;
            var room = new Room(isSolid, build);
            if (room.NearestTo(body.Feet) is not { } start) yield break;
            // A body stops a little off its place, so the place must be well inside the goal.
            var search = new PathSearch(room, build, start, feet => goal(feet) + Legs.Close + 0.05f, avoided);
            while (search.Continue(SearchBudget))
            {
                body.Release();
                yield return null;
            }
            var path = search.PathToNearest();
            if (!search.Arrives && (!acceptsNearest || path.Count == 0))
            {
                Failure = "no way there was found";
                yield break;
            }
            if (path.Count == 0) path.Add(new(MoveKind.Walk, start, start, Crouch: false));
            foreach (var frame in Take(path, room, build, avoided).Concat(Settle())) yield return frame;
        }
    }

    private IEnumerable<object?> HeadFor(float x)
    {
        var build = body.Build;
        var room = new Room(isSolid, build);
        if (room.NearestTo(body.Feet) is not { } start) yield break;
        var (path, end) = StraightPath.Plan(room, build, start, x);
        var failed = new List<Move>();
        foreach (var frame in Take(path, room, build, failed)) yield return frame;
        if (failed.Count == 0) Failure ??= end;
    }

    /// <summary>Makes the moves until one goes wrong, which it adds to <paramref name="failed"/>.</summary>
    private IEnumerable<object?> Take(List<Move> path, Room room, Build build, List<Move> failed)
    {
        for (var i = 0; i < path.Count; i++)
        {
            Failure ??= Veto?.Invoke(room.FeetAt(path[i].From), room.FeetAt(path[i].To));
            if (Failure != null) yield break;
            foreach (var frame in legs.Make(path, i, room, build)) yield return frame;
            if (!legs.Failed) continue;
            failed.Add(path[i]);
            yield break;
        }
    }
}
