namespace Tagalong.Casualties;

/// <summary>The level that is being played: its player and its tiles. Tiles are in world units.</summary>
internal sealed class Level
{
    private readonly Component world;

    private Level(Component world, Component player)
    {
        this.world = world;
        Player = new Character(player);
    }

    /// <summary>Null in the menus, and while the next level is being made.</summary>
    public static Level? Current =>
        Game.World.Of(null) is { } world && world && Game.WorldExists.Of(world) && !Game.Generating.Of(world)
        && PlayersBody is { } player
            ? new Level(world, player)
            : null;

    /// <summary>Whether the next level is being made.</summary>
    public static bool IsChanging => Game.World.Of(null) is { } world && world && Game.Generating.Of(world);

    /// <summary>Unlike <see cref="Current"/>, it lasts through a change of level.</summary>
    public static Component? PlayersBody =>
        Game.Camera.Of(null) is { } camera && camera && Game.PlayersBody.Of(camera) is { } player && player ? player : null;

    public static Level Require() => Current ?? throw new RefusalException(IsChanging
        ? "The game is changing levels. The event level_started tells when the new one is ready."
        : "No level is being played: the game is in a menu.");

    public Character Player { get; }

    /// <summary>
    /// Reads the code of the tile whose bottom left corner is (x, y): 0 for air, null beyond the level's
    /// edge.
    /// </summary>
    public Func<int, int, ushort?> Tiles()
    {
        int halfWidth = Game.HalfWidth.Of(world), halfHeight = Game.HalfHeight.Of(world);
        // A search reads a hundred thousand tiles, which would be slow through reflection.
        var getBlock = (Func<Vector2Int, ushort>)Game.GetBlock.Info.CreateDelegate(typeof(Func<Vector2Int, ushort>), world);
        return (x, y) => x < -halfWidth || x >= halfWidth || y < -halfHeight || y >= halfHeight
            ? null
            : getBlock(new Vector2Int(x + halfWidth, y + halfHeight));
    }

    /// <summary>Reads the material of a tile, in the game's language: "" for air.</summary>
    public Func<int, int, string> Materials(string beyondEdge)
    {
        var tiles = Tiles();
        var names = new Dictionary<ushort, string> { [0] = "" };
        return (x, y) => tiles(x, y) is not { } code
            ? beyondEdge
            : names.TryGetValue(code, out var name) ? name : names[code] = NameOf(code);
    }

    private string NameOf(ushort code) =>
        (Game.GetBlockInfo.Call(world, code) is { } info ? Game.BlockName.Of(info) : null) ?? $"block {code}";
}
