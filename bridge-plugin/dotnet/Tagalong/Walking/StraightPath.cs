namespace Tagalong.Walking;

/// <summary>The safe moves towards a column, with no turning back and no leap over a gap.</summary>
/// <param name="End">Why the path ends where it does, for a walk that has not arrived by then.</param>
internal record struct StraightPath(List<Move> Path, string End)
{
    public static StraightPath Plan(Room room, Build build, Cell start, float x)
    {
        var moves = new Moves(room, build);
        var direction = Math.Sign(x - room.FeetAt(start).X);
        List<Move> path = [new(MoveKind.Walk, start, start, room.Headroom(start.X, start.Y) < room.StandingRows)];
        for (var at = start; (x - room.FeetAt(at).X) * direction > 0.5f; at = path[path.Count - 1].To)
        {
            var blocked = !room.Fits(at.X + direction, at.Y);
            var choices = blocked ? moves.OnFoot(at).Concat(moves.Jumps(at)) : moves.OnFoot(at);
            var count = path.Count;
            path.AddRange(choices.Where(it => it.Direction == direction).Take(1));
            if (path.Count > count) continue;
            if (blocked) return new(path, "something is in the way");
            // On the last place it would hang over the edge.
            if (path[count - 1].Kind == MoveKind.Walk) path.RemoveAt(count - 1);
            return new(path, "it stopped at a drop that would hurt it");
        }
        return new(path, "the place is above or below it");
    }
}
