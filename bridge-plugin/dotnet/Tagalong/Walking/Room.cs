namespace Tagalong.Walking;

/// <summary>The bottom left tile of those that a body fills.</summary>
internal record struct Cell(int X, int Y);

/// <summary>Where one body fits. Answers are kept, so each search needs a new one.</summary>
internal sealed class Room(Func<int, int, bool> isSolid, Build build)
{
    /// <summary>Spare width, so that a body which stops a little off centre still fits.</summary>
    private const float Margin = 0.4f;
    private const int ChunkBits = 5;
    private const int ChunkMask = (1 << ChunkBits) - 1;

    private readonly int columns = Tiles(build.Width + Margin);
    private readonly Dictionary<Cell, byte[]> chunks = [];
    private Cell lastKey;
    private byte[]? lastChunk;

    public int StandingRows { get; } = Tiles(build.Height);

    public int CrouchedRows { get; } = Tiles(build.CrouchedHeight);

    public Point FeetAt(Cell cell) => new(cell.X + columns / 2f, cell.Y);

    public bool Fits(int x, int y) => Headroom(x, y) >= CrouchedRows;

    public bool CanRestAt(Cell cell) => Fits(cell.X, cell.Y) && Headroom(cell.X, cell.Y - 1) == 0;

    /// <summary>The cell to start from, for a body that may be pressed against a wall or over an edge.</summary>
    public Cell? NearestTo(Point feet)
    {
        var middle = new Cell((int)Math.Round(feet.X - columns / 2f), (int)Math.Round(feet.Y));
        var near =
            from dx in Enumerable.Range(-2, 5)
            from dy in Enumerable.Range(-3, 5)
            let cell = new Cell(middle.X + dx, middle.Y + dy)
            where CanRestAt(cell)
            orderby FeetAt(cell).DistanceTo(feet)
            select (Cell?)cell;
        return near.FirstOrDefault();
    }

    /// <summary>The free rows from y upwards, counted as far as a standing body on a step needs.</summary>
    public int Headroom(int x, int y)
    {
        // Jumps ask this thousands of times, and nearly always of the same chunk.
        var key = new Cell(x >> ChunkBits, y >> ChunkBits);
        if (lastChunk == null || key.X != lastKey.X || key.Y != lastKey.Y)
        {
            if (!chunks.TryGetValue(key, out lastChunk)) lastChunk = chunks[key] = new byte[1 << 2 * ChunkBits];
            lastKey = key;
        }
        // 0 means not yet measured, so each holds one more than its answer.
        ref var known = ref lastChunk[(x & ChunkMask) << ChunkBits | y & ChunkMask];
        if (known == 0) known = (byte)(Measure(x, y) + 1);
        return known - 1;
    }

    private static int Tiles(float length) => Math.Max(1, (int)Math.Ceiling(length - 0.01));

    private int Measure(int x, int y)
    {
        for (var row = 0; row <= StandingRows; row++)
        {
            for (var column = 0; column < columns; column++)
            {
                if (isSolid(x + column, y + row)) return row;
            }
        }
        return StandingRows + 1;
    }
}
