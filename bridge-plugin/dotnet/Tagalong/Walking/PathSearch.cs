using System.Diagnostics;

namespace Tagalong.Walking;

/// <summary>An A* search over the places where a body can rest, run a few milliseconds at a time.</summary>
internal sealed class PathSearch
{
    private const int MaxPlaces = 10_000;
    private const float JumpCost = 6;

    /// <summary>Above 1, it finds a good way soon instead of the best way late.</summary>
    private const float Haste = 1.5f;

    private readonly Room room;
    private readonly Moves moves;
    private readonly Goal goal;
    private readonly ICollection<Move> avoided;
    private readonly SortedSet<Candidate> open = [];
    private readonly Dictionary<Cell, Move?> reachedBy = [];
    private int added;

    public PathSearch(Room room, Build build, Cell start, Goal goal, ICollection<Move> avoided)
    {
        this.room = room;
        this.goal = goal;
        this.avoided = avoided;
        moves = new Moves(room, build);
        Add(start, 0, null);
    }

    /// <summary>Null until a way has been found.</summary>
    public List<Move>? Path { get; private set; }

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
                if (goal(room.FeetAt(next.Cell)) <= 0) return Finish(next.Move);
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

    private bool Finish(Move? last)
    {
        Path = [];
        for (; last is { } move; last = reachedBy[move.From]) Path.Add(move);
        Path.Reverse();
        return false;
    }

    private record struct Candidate(float Rank, int Number, Cell Cell, float Cost, Move? Move, bool TriesJumps)
        : IComparable<Candidate>
    {
        public readonly int CompareTo(Candidate other) =>
            Rank == other.Rank ? Number - other.Number : Rank.CompareTo(other.Rank);
    }
}
