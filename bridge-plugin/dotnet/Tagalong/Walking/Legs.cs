namespace Tagalong.Walking;

/// <summary>Steers a body through one move of a path, a frame at a time.</summary>
internal sealed class Legs(ISideOnBody body, Func<float> clock)
{
    /// <summary>The speed towards a place for each unit of distance from it, which makes the body brake.</summary>
    public const float Steering = 12;

    /// <summary>How near its place a body stops.</summary>
    public const float Close = 0.15f;

    /// <summary>Whether the last move ended somewhere else than planned.</summary>
    public bool Failed { get; private set; }

    public IEnumerable<object?> Make(List<Move> path, int index, Room room, Build build)
    {
        Failed = false;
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
        Failed |= Math.Abs(body.Feet.Y - place.Y) > (runsOn ? build.Height : 0.6f);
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
        Failed = true;
    }

    private void Steer(float x, float speed, bool crouch) =>
        body.Drive(Math.Max(-speed, Math.Min(speed, (x - body.Feet.X) * Steering)), crouch);
}
