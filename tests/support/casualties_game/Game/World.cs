using System.Runtime.CompilerServices;

public class WorldGeneration : MonoBehaviour
{
    public static WorldGeneration world;

    /// <summary>From the top down: # is rock, ~ is sand.</summary>
    public string[] rows;
    public bool worldExists = true, generatingWorld;

    public uint halfWidth => (uint)rows[0].Length / 2;

    public uint halfHeight => (uint)rows.Length / 2;

    public ushort GetBlock(Vector2 position) => throw new InvalidOperationException("the wrong overload");

    public ushort GetBlock(Vector2Int tile) => (ushort)("#~".IndexOf(rows[rows.Length - 1 - tile.y][tile.x]) + 1);

    public BlockInfo GetBlockInfo(ushort code) => new() { name = new[] { "air", "Rock", "Sand" }[code] };

    public bool IsSolid(float x, float y) => GetBlock(new Vector2Int((int)(x + halfWidth), (int)(y + halfHeight))) != 0;

    public bool Overlaps(float left, float bottom, float width, float height)
    {
        for (var x = (float)Math.Floor(left); x < left + width; x++)
        {
            for (var y = (float)Math.Floor(bottom); y < bottom + height; y++)
            {
                if (IsSolid(x, y)) return true;
            }
        }
        return false;
    }
}

public class BlockInfo
{
    public string name;
}

public class PlayerCamera : MonoBehaviour
{
    /// <summary>Whatever has been done to the player's screen.</summary>
    public static readonly List<string> Disturbances = [];
    public static PlayerCamera main;

    public Body body;
    public bool wantsJumpInput = true;

    /// <summary>The body is a child of what this gives, and starts wherever the origin is.</summary>
    public GameObject SpawnCharacter(int type)
    {
        var root = new GameObject("Experiment");
        Director.Newest = new GameObject("Body", root.transform).AddComponent<Body>();
        return root;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public void ToggleWoundView() => Disturbances.Add("wound view");
}

/// <summary>A crate is one too. An enemy also has one of the three components below.</summary>
public class BuildingEntity : MonoBehaviour
{
    public float health = 40;
}

public class SpiderHandler : MonoBehaviour;

public class CrystalEnemy : MonoBehaviour;

public class GuardScript : MonoBehaviour;
