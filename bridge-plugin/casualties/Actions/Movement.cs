namespace Tagalong.Casualties;

internal sealed class Movement(Companion companion, Danger danger)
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
        order.Result = Arrival(companion, walker);
    }

    [Action("Get away from the enemies that are near, as far as it can up to the distance.", Resumable = true)]
    private IEnumerator Flee(Order order, [Parameter(Min = 1, Max = 40)] float distance = 15)
    {
        yield return companion.Wake();
        var start = companion.Require().Position;
        var walker = companion.Controls.NewWalker();
        yield return danger.Retreat(walker, distance);
        var end = companion.Require().Position;
        if (walker.Failure != null && end.DistanceTo(start) < 1)
        {
            throw new RefusalException($"The companion can get no further from the enemies: {walker.Failure}.");
        }
        order.Result = new { Position = end.Rounded(), Cornered = walker.Failure != null };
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

    public static object Arrival(Companion companion, Walker walker) => walker.Failure is { } why
        ? throw new RefusalException($"The companion did not get there: {why}.")
        : new { Position = companion.Require().Position.Rounded() };
}
