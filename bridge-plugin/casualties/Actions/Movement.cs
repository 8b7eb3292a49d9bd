namespace Tagalong.Casualties;

internal sealed class Movement(Companion companion, Surroundings surroundings)
{
    private const float Far = 10_000;

    [Action("Walk, crouch and jump to a place. It does not set off unless it finds a way.", Resumable = true)]
    private IEnumerator MoveTo(
        Order order,
        [Parameter(Min = -Far, Max = Far)] float x,
        [Parameter(Min = -Far, Max = Far)] float y,
        [Parameter(Min = 0)] float arrivalDistance = 1.5f,
        bool pathfind = true)
    {
        yield return companion.Wake();
        var walker = companion.Controls.NewWalker();
        var goal = walker.Near(new(x, y), arrivalDistance);
        yield return (pathfind ? walker.WalkTo(goal) : walker.WalkStraight(x, goal)).GetEnumerator();
        order.Result = Arrival(walker);
    }

    [Action("Walk to the player, wherever they go meanwhile.", Resumable = true)]
    private IEnumerator MoveToPlayer(Order order, [Parameter(Min = 0)] float arrivalDistance = 2, bool pathfind = true)
    {
        yield return companion.Wake();
        var walker = companion.Controls.NewWalker();
        Point aim;
        do
        {
            aim = PlayersPlace();
            yield return Chase(walker, aim, arrivalDistance, pathfind);
        }
        while (HasLeft(aim));
        order.Result = Arrival(walker);
    }

    [Action("Keep near the player, from one level to the next.", Standing = true)]
    private IEnumerator Follow(
        Order order,
        [Parameter(Min = 0)] float distance = 2,
        [Parameter("Height gap to tolerate", Min = 0)] float maxYdiff = 3)
    {
        companion.Require();
        while (true)
        {
            yield return null;
            if (Level.Current is not { } level) continue;
            Point at = companion.Require().Position, player = level.Player.Position;
            var near = Math.Abs(player.X - at.X) <= distance + 1.5f && Math.Abs(player.Y - at.Y) <= maxYdiff + 0.5f;
            if (near || !companion.Controls.CanMove) continue;
            var walker = companion.Controls.NewWalker();
            yield return Chase(walker, PlayersPlace(), distance, pathfind: true);
            order.Progress(message: walker.Failure == null ? "Following." : $"Waiting, since {walker.Failure}.");
            if (walker.Failure != null) yield return Units.Seconds(2);
        }
    }

    [Action("Get away from the enemies that are near.", Resumable = true)]
    private IEnumerator Flee(Order order, [Parameter(Min = 1, Max = 40)] float distance = 15)
    {
        yield return companion.Wake();
        var threats = surroundings.Enemies(companion.Require().Position, 2 * distance).Select(it => it.Position()).ToList();
        var walker = companion.Controls.NewWalker();
        if (threats.Count > 0) yield return walker.WalkTo(feet => distance - threats.Min(feet.DistanceTo)).GetEnumerator();
        order.Result = Arrival(walker);
    }

    [Action("Jump, sideways if x is not 0. It ends on landing.")]
    private IEnumerator Jump(
        Order order,
        float x = 0,
        [Parameter("How long to steer; by default until it lands", Min = 0, Max = 5)] float holdSeconds = 0)
    {
        yield return companion.Wake();
        var controls = companion.Controls;
        yield return Units.Seconds(2, () => controls.Grounded && controls.CanMove);
        var ground = controls.Feet.Y;
        try
        {
            yield return Units.Seconds(0.5f, () =>
            {
                if (controls.Grounded) controls.Jump();
                return controls.Feet.Y > ground + 0.3f;
            });
            if (controls.Feet.Y <= ground + 0.3f) throw new RefusalException("The companion could not jump.");
            for (float start = Time.time; !controls.Grounded && controls.CanMove && Time.time < start + 5;)
            {
                var steers = holdSeconds == 0 || Time.time < start + holdSeconds;
                if (steers) controls.Drive(Math.Sign(x) * controls.Build.Speed, crouch: false);
                else controls.Release();
                yield return null;
            }
        }
        finally
        {
            controls.Release();
        }
        order.Result = new { Position = companion.Require().Position.Rounded() };
    }

    /// <summary>Where the player will land, if they are in the air.</summary>
    private static Point PlayersPlace()
    {
        var level = Level.Require();
        var tiles = level.Tiles();
        var at = level.Player.Position;
        var floor = (int)Math.Floor(at.Y);
        while (floor > at.Y - 8 && tiles((int)Math.Floor(at.X), floor - 1) == 0) floor--;
        return Game.Grounded.Of(level.Player.Body) ? at : at with { Y = floor + 2 };
    }

    private static bool HasLeft(Point aim) => PlayersPlace().DistanceTo(aim) > 3;

    /// <summary>Walks to where the player was, and leaves off once they have gone elsewhere.</summary>
    private IEnumerator Chase(Walker walker, Point aim, float distance, bool pathfind)
    {
        var goal = walker.Near(aim, distance);
        foreach (var frame in pathfind ? walker.WalkTo(goal) : walker.WalkStraight(aim.X, goal))
        {
            yield return frame;
            if (Level.Current == null || (companion.Controls.Grounded && HasLeft(aim))) break;
        }
    }

    private object Arrival(Walker walker) => walker.Failure is { } why
        ? throw new RefusalException($"The companion did not get there: {why}.")
        : new { Position = companion.Require().Position.Rounded() };
}
