namespace Tagalong.Walking;

/// <summary>
/// Takes a body to a goal: walks, crouches, drops and jumps, and searches again when a move goes wrong.
/// Its walks are coroutines of one frame an item.
/// </summary>
/// <param name="isSolid">Whether the tile from (x, y) to (x + 1, y + 1) is in the way.</param>
/// <param name="clock">The game's time in seconds, which stands still while it is paused.</param>
public sealed class Walker(ISideOnBody body, Func<int, int, bool> isSolid, Func<float> clock)
{
    /// <summary>The speed towards a place for each unit of distance from it, which makes the body brake.</summary>
    internal const float Steering = 12;

    private const int MaxSetbacks = 12;
    private const float SecondsToGetUp = 15;
    private const float Close = 0.15f;

    private static readonly TimeSpan SearchBudget = TimeSpan.FromMilliseconds(3);

    private bool moveFailed;

    /// <summary>Why the last walk ended short of its goal. Null if it arrived.</summary>
    public string? Failure { get; private set; }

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
    public IEnumerable<object?> WalkTo(Goal goal) => Walk(goal, Travel(goal));

    /// <summary>Heads for a column with no search, and hops when something is in the way.</summary>
    public IEnumerable<object?> WalkStraight(float x, Goal goal) =>
        Walk(goal, Approach(x, body.Build.Speed, crouch: false, brakes: true));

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

    private IEnumerable<object?> Travel(Goal goal)
    {
        var avoided = new List<Move>();
        for (var setbacks = 0; setbacks < MaxSetbacks && Failure == null; setbacks++)
        {
            var build = body.Build;
            var room = new Room(isSolid, build);
            if (room.NearestTo(body.Feet) is not { } start) yield break;
            // A body stops a little off its place, so the place must be well inside the goal.
            var search = new PathSearch(room, build, start, feet => goal(feet) + Close + 0.05f, avoided);
            while (search.Continue(SearchBudget))
            {
                body.Release();
                yield return null;
            }
            if (search.Path is not { } path)
            {
                Failure = "no way there was found";
                yield break;
            }
            if (path.Count == 0) path.Add(new(MoveKind.Walk, start, start, Crouch: false));
            moveFailed = false;
            for (var i = 0; i < path.Count && !moveFailed; i++)
            {
                foreach (var frame in Make(path, i, room, build)) yield return frame;
                if (moveFailed) avoided.Add(path[i]);
            }
            foreach (var frame in Settle()) yield return frame;
        }
    }

    private IEnumerable<object?> Make(List<Move> path, int index, Room room, Build build)
    {
        var move = path[index];
        var place = room.FeetAt(move.To);
        var next = index + 1 < path.Count ? path[index + 1] : (Move?)null;
        var runsOn = move.Kind == MoveKind.Walk && next?.Kind == MoveKind.Walk && next?.Direction == move.Direction;
        // Crouching takes a moment, so it begins before the ceiling does.
        var crouch = move.Kind == MoveKind.Jump
            ? move.Crouch
            : path.GetRange(index, Math.Min(3, path.Count - index)).Exists(it => it.Crouch && it.Kind != MoveKind.Jump);
        var speed = crouch ? build.CrouchedSpeed : build.Speed;
        var frames = Approach(place.X, speed, crouch, brakes: !runsOn);
        if (move.Kind == MoveKind.Jump) frames = TakeOff(move, room.FeetAt(move.From).X, build).Concat(frames);
        foreach (var frame in frames) yield return frame;
        // On stairs, a running body is rarely at the very height of the step that it is passing.
        moveFailed |= Math.Abs(body.Feet.Y - place.Y) > (runsOn ? build.Height : 0.6f);
    }

    private IEnumerable<object?> TakeOff(Move jump, float x, Build build)
    {
        var height = jump.Crouch ? build.CrouchedHeight : build.Height;
        bool IsReady() => Math.Abs(body.Height - height) <= 0.3f && Math.Abs(x - body.Feet.X) <= Close;
        for (var end = clock() + 1; clock() < end && !IsReady();)
        {
            Steer(x, build.CrouchedSpeed, jump.Crouch);
            yield return null;
        }
        // A game may ignore a jump that comes soon after the last.
        for (var end = clock() + 0.5f; clock() < end && body.Grounded;)
        {
            body.Drive(0, jump.Crouch);
            body.Jump();
            yield return null;
        }
        for (var end = clock() + jump.Delay; clock() < end;)
        {
            body.Drive(0, jump.Crouch);
            yield return null;
        }
    }

    /// <summary>Until the body has passed x, or if it <paramref name="brakes"/>, stands there.</summary>
    private IEnumerable<object?> Approach(float x, float speed, bool crouch, bool brakes)
    {
        var direction = Math.Sign(x - body.Feet.X);
        var best = float.MaxValue;
        var lastProgress = clock();
        var hopped = false;
        while (body.CanMove && clock() - lastProgress < 3)
        {
            var ahead = x - body.Feet.X;
            if (brakes ? Math.Abs(ahead) <= Close && body.Grounded : ahead * direction <= Close) yield break;
            if (Math.Abs(ahead) < best - 0.1f)
            {
                best = Math.Abs(ahead);
                lastProgress = clock();
                hopped = false;
            }
            else if (!hopped && body.Grounded && clock() - lastProgress > 0.6f)
            {
                // The tiles do not show a crate or a plant.
                body.Jump();
                hopped = true;
            }
            Steer(brakes ? x : x + direction * speed, speed, crouch);
            yield return null;
        }
        moveFailed = true;
    }

    private void Steer(float x, float speed, bool crouch) =>
        body.Drive(Math.Max(-speed, Math.Min(speed, (x - body.Feet.X) * Steering)), crouch);
}
