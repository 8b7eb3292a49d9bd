namespace Tagalong.Casualties;

/// <summary>Going to the player, once or for good.</summary>
internal sealed class Following(TagalongMod mod, Companion companion, Danger danger)
{
    private const float SecondsBetweenTries = 2;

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
        order.Result = Movement.Arrival(companion, walker);
    }

    [Action("Keep near the player, from one level to the next. While hurt, it keeps away from enemies.", Standing = true)]
    private IEnumerator Follow(
        Order order,
        [Parameter(Min = 0)] float distance = 2,
        [Parameter("Height gap to tolerate", Min = 0)] float maxYdiff = 3)
    {
        if (!Level.IsChanging || !companion.Exists) companion.Require();
        // Each reason is an event once, until it has been beside the player again.
        var announced = new HashSet<string>();
        while (true)
        {
            yield return null;
            if (Level.Current is not { } level) continue;
            Point at = companion.Require().Position, player = level.Player.Position;
            var near = Math.Abs(player.X - at.X) <= distance + 1.5f && Math.Abs(player.Y - at.Y) <= maxYdiff + 0.5f;
            if (near && announced.Count > 0) order.Progress(message: "Following.");
            if (near) announced.Clear();
            if (!companion.Controls.CanMove) continue;
            if (danger.IsTooClose)
            {
                var retreat = companion.Controls.NewWalker();
                yield return danger.Retreat(retreat, Danger.SafeDistance);
                if (retreat.Failure != null) yield return Units.Seconds(SecondsBetweenTries);
                continue;
            }
            if (near) continue;
            var walker = companion.Controls.NewWalker();
            walker.Veto = danger.Forbids;
            yield return Chase(walker, PlayersPlace(), distance, pathfind: true);
            order.Progress(message: walker.Failure == null ? "Following." : $"Waiting, since {walker.Failure}.");
            if (walker.Failure is not { } reason) continue;
            if (announced.Add(reason)) mod.Announce("follow_blocked", new { reason });
            yield return Units.Seconds(SecondsBetweenTries, () => danger.IsTooClose);
        }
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
}
