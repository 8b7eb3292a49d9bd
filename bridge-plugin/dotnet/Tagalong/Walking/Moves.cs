namespace Tagalong.Walking;

internal enum MoveKind { Walk, Drop, Jump }

/// <summary>
/// From one resting place to the next. A jump goes straight up for its first <paramref name="Delay"/>
/// seconds.
/// </summary>
internal record struct Move(MoveKind Kind, Cell From, Cell To, bool Crouch, float Delay = 0)
{
    public readonly int Direction => Math.Sign(To.X - From.X);
}

/// <summary>
/// What a body can do from a cell. A jump is tried by playing it out as <see cref="Legs"/> would steer it.
/// </summary>
internal sealed class Moves(Room room, Build build)
{
    /// <summary>Plans count on less than the body's full strength.</summary>
    private const float Caution = 0.95f;
    private const int LongestJump = 16;
    private const float Slack = 0.15f;

    private static readonly int[] Directions = [-1, 1];

    public IEnumerable<Move> OnFoot(Cell start)
    {
        foreach (var direction in Directions)
        {
            var to = start with { X = start.X + direction };
            var headroom = room.Headroom(to.X, to.Y);
            if (headroom >= room.CrouchedRows)
            {
                while (!room.CanRestAt(to) && start.Y - to.Y <= build.SafeDrop) to.Y--;
                if (start.Y - to.Y > build.SafeDrop) continue;
            }
            else
            {
                to.Y++;
                headroom = Math.Min(room.Headroom(start.X, start.Y) - 1, room.Headroom(to.X, to.Y));
                if (headroom < room.CrouchedRows || !room.CanRestAt(to)) continue;
            }
            yield return new(start.Y - to.Y > 1 ? MoveKind.Drop : MoveKind.Walk, start, to, headroom < room.StandingRows);
        }
    }

    public IEnumerable<Move> Jumps(Cell start)
    {
        if (build.JumpSpeed <= 0 || build.Gravity <= 0) yield break;
        // Rising first clears the lip of a ledge that is close by.
        float[] delays = [0, 0.6f * build.JumpSpeed / build.Gravity];
        bool[] stances = room.Headroom(start.X, start.Y) >= room.StandingRows ? [false, true] : [true];
        foreach (var crouch in stances)
        {
            foreach (var delay in delays)
            {
                foreach (var direction in Directions)
                {
                    for (var length = 1; length <= LongestJump; length++)
                    {
                        var aim = start with { X = start.X + direction * length };
                        var jump = new Move(MoveKind.Jump, start, aim, crouch, delay);
                        if (Land(jump, out var gotAcross) is { } landing) yield return jump with { To = landing };
                        if (!gotAcross) break;
                    }
                }
            }
        }
    }

    /// <summary>Where a jump that steers for the column of its To ends, if it ends safely in that column.</summary>
    private Cell? Land(Move jump, out bool gotAcross)
    {
        var rows = jump.Crouch ? room.CrouchedRows : room.StandingRows;
        var speed = Caution * (jump.Crouch ? build.CrouchedSpeed : build.Speed);
        var rising = Caution * build.JumpSpeed;
        float x = jump.From.X, y = jump.From.Y, top = y;
        gotAcross = false;
        for (var time = 0f; top - y <= build.SafeDrop;)
        {
            // Under a tile at a time, so that no tile is passed through.
            var tick = Math.Min(0.05f, 0.9f / Math.Max(speed, Math.Abs(rising)));
            var sideways = time < jump.Delay ? 0 : Math.Max(-speed, Math.Min(speed, (jump.To.X - x) * Legs.Steering));
            if (IsFree(x + sideways * tick, y, rows)) x += sideways * tick;
            gotAcross = Math.Abs(jump.To.X - x) < 0.5f;
            rising -= build.Gravity * tick;
            time += tick;
            if (IsFree(x, y + rising * tick, rows))
            {
                y += rising * tick;
                top = Math.Max(top, y);
            }
            else if (rising > 0)
            {
                rising = 0;
            }
            else
            {
                var landing = jump.To with { Y = (int)Math.Floor(y) };
                return gotAcross && room.CanRestAt(landing) ? landing : null;
            }
        }
        return null;
    }

    private bool IsFree(float x, float y, int rows)
    {
        int left = (int)Math.Floor(x + Slack), right = (int)Math.Ceiling(x - Slack), row = (int)Math.Floor(y);
        var needed = y > row ? rows + 1 : rows;
        return room.Headroom(left, row) >= needed && (left == right || room.Headroom(right, row) >= needed);
    }
}
