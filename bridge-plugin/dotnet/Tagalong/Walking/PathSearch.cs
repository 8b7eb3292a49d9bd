using System.Diagnostics;

namespace Tagalong.Walking;

/// <summary>An A* search over the places where a body can rest, run a few milliseconds at a time.</summary>
internal sealed class PathSearch
{
    private const int MaxPlaces = 10_000;
    private const float JumpCost = 6;

    /// <summary>Above 1, it finds a good way soon instead of the best way late.</summary>
    private const float Haste = 1.5f;

    /// <summary>A place that is nearer by less than this is not worth a longer way.</summary>
    private const float LeastGain = 0.5f;

    private readonly Room room;
    private readonly Moves moves;
    private readonly Goal goal;
    private readonly ICollection<Move> avoided;
    private readonly SortedSet<Candidate> open = [];
    private readonly Dictionary<Cell, Move?> reachedBy = [];
    private int added;
    private Cell nearest;

    public PathSearch(Room room, Build build, Cell start, Goal goal, ICollection<Move> avoided)
    {
        this.room = room;
        this.goal = goal;
        this.avoided = avoided;
        moves = new Moves(room, build);
        nearest = start;
        Add(start, 0, null);
    }

    /// <summary>Whether a whole way has been found.</summary>
    public bool Arrives { get; private set; }

    /// <summary>The way to the goal, or else to the place nearest to it.</summary>
    public List<Move> PathToNearest()
    {
        var path = new List<Move>();
        for (var last = reachedBy[nearest]; last is { } move; last = reachedBy[move.From]) path.Add(move);
        path.Reverse();
        return path;
    }

    /// <summary>False once the search is over, with or without a path.</summary>
    public bool Continue(TimeSpan budget)
    {
        for (var clock = Stopwatch.StartNew(); clock.Elapsed < budget;)
        {
            if (open.Count == 0 || reachedBy.Count >= MaxPlaces) return false;
            var next = open.Min;
            open.Remove(next);
            if (next.TriesJumps)
            {
                AddAll(moves.Jumps(next.Cell), next.Cost);
            }
            else if (!reachedBy.ContainsKey(next.Cell))
            {
                reachedBy[next.Cell] = next.Move;
                var left = goal(room.FeetAt(next.Cell));
                Arrives = left <= 0;
                if (Arrives || left < goal(room.FeetAt(nearest)) - LeastGain) nearest = next.Cell;
                if (Arrives) return false;
                AddAll(moves.OnFoot(next.Cell), next.Cost);
                // Jumps are slow to work out, so they wait until walking on looks no better.
                open.Add(next with { Rank = next.Rank + JumpCost, Number = added++, TriesJumps = true });
            }
        }
        return true;
    }

    private void AddAll(IEnumerable<Move> found, float costSoFar)
    {
        foreach (var move in found)
        {
            if (reachedBy.ContainsKey(move.To) || avoided.Contains(move)) continue;
            var length = Math.Abs(move.To.X - move.From.X) * (move.Crouch ? 2 : 1) + Math.Abs(move.To.Y - move.From.Y) / 2f;
            Add(move.To, costSoFar + length + (move.Kind == MoveKind.Jump ? JumpCost : 0), move);
        }
    }

    private void Add(Cell cell, float cost, Move? move) =>
        open.Add(new(cost + Haste * goal(room.FeetAt(cell)), added++, cell, cost, move, TriesJumps: false));

    private record struct Candidate(float Rank, int Number, Cell Cell, float Cost, Move? Move, bool TriesJumps)
        : IComparable<Candidate>
    {
        public readonly int CompareTo(Candidate other) =>
            Rank == other.Rank ? Number - other.Number : Rank.CompareTo(other.Rank);
    }
}
