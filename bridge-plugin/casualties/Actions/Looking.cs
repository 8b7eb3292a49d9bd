namespace Tagalong.Casualties;

/// <summary>Reads, around the companion or, while there is none, around the player.</summary>
internal sealed class Looking(Companion companion)
{
    private const float Far = 10_000;
    private const int TilesPerFrame = 10_000;

    private enum Whose { Human, Ai }

    [Action("Read the tiles around a place.", ReadOnly = true)]
    private object Scan(
        [Parameter(Min = 0, Max = 40)] int range = 20,
        [Parameter(Min = -Far, Max = Far)] float? x = null,
        [Parameter(Min = -Far, Max = Far)] float? y = null)
    {
        var materialAt = Level.Require().Materials(beyondEdge: "outside the level");
        var centre = Centre(x, y);
        int left = (int)Math.Floor(centre.X) - range, top = (int)Math.Floor(centre.Y) + range;
        var side = Enumerable.Range(0, 2 * range + 1);
        var rows = side.Select(row => side.Select(column => materialAt(left + column, top - row)));
        return new { View = "side", Left = left + 0.5, Top = top + 0.5, rows };
    }

    [Action("Find tiles whose material contains the text, nearest first.", ReadOnly = true)]
    private IEnumerator SearchBlocks(
        Order order,
        string material,
        [Parameter(Min = 1, Max = 1000)] int limit = 20,
        [Parameter(Min = 0, Max = 200)] int range = 100,
        [Parameter(Min = -Far, Max = Far)] float? x = null,
        [Parameter(Min = -Far, Max = Far)] float? y = null)
    {
        var materialAt = Level.Require().Materials(beyondEdge: "");
        var centre = Centre(x, y);
        var wanted = new Dictionary<string, bool> { [""] = false };
        var nearest = new List<Point>();
        int side = 2 * range + 1, total = 0;
        for (var i = 0; i < side * side; i++)
        {
            int column = (int)Math.Floor(centre.X) - range + i % side, row = (int)Math.Floor(centre.Y) - range + i / side;
            var name = materialAt(column, row);
            if (!wanted.TryGetValue(name, out var matches))
            {
                matches = wanted[name] = name.IndexOf(material, StringComparison.OrdinalIgnoreCase) >= 0;
            }
            if (matches)
            {
                total++;
                nearest.Add(new(column + 0.5f, row + 0.5f));
            }
            if ((i + 1) % TilesPerFrame != 0) continue;
            nearest = [.. nearest.OrderBy(centre.DistanceTo).Take(limit)];
            yield return null;
        }
        var found = nearest.OrderBy(centre.DistanceTo).Take(limit).Select(it => new
        {
            Material = materialAt((int)Math.Floor(it.X), (int)Math.Floor(it.Y)),
            Position = it.Rounded(),
            Distance = centre.DistanceTo(it).Rounded(),
        });
        order.Result = new { Matches = found, total };
    }

    [Action("List the items on the ground, nearest first: 100 at most.", ReadOnly = true)]
    private object GetNearbyItems([Parameter(Min = 0)] float range = 20)
    {
        var centre = Centre(null, null);
        var items = Item.OnGround(centre, range).Take(100).Select(it => new
        {
            Item = it.Id,
            Count = 1,
            Position = it.Component.Position().Rounded(),
            Distance = it.Component.Position().DistanceTo(centre).Rounded(),
        });
        return new { items };
    }

    [Action("Read one body's state.", ReadOnly = true)]
    private Dictionary<string, object> GetBody(Whose player)
    {
        var human = Level.Require().Player;
        return BodyState.Of(player == Whose.Human ? human : companion.Character ?? companion.Require());
    }

    private Point Centre(float? x, float? y)
    {
        var at = (companion.Character ?? Level.Require().Player).Position;
        return new(x ?? at.X, y ?? at.Y);
    }
}
