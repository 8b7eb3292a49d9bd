namespace Tagalong.Walking;

/// <summary>A character in a world of tiles that is seen from the side. A tile is 1 unit, and y is up.</summary>
public interface ISideOnBody
{
    /// <summary>The middle of its feet.</summary>
    Point Feet { get; }

    /// <summary>How tall it is at this moment.</summary>
    float Height { get; }

    bool Grounded { get; }

    /// <summary>False while it is knocked down, for example.</summary>
    bool CanMove { get; }

    /// <summary>Read before each search, since wounds and loads may change it.</summary>
    Build Build { get; }

    /// <summary>Called in every frame of a walk, with units a second to the right.</summary>
    void Drive(float velocity, bool crouch);

    void Jump();

    /// <summary>Lets go of the controls. It must not throw, even if the body is gone.</summary>
    void Release();
}

public record struct Point(float X, float Y)
{
    public readonly float DistanceTo(Point other) =>
        (float)Math.Sqrt((X - other.X) * (X - other.X) + (Y - other.Y) * (Y - other.Y));
}

/// <summary>A body's size and strength, in units and seconds. It walks up steps of one tile.</summary>
public record struct Build(
    float Width,
    float Height,
    float CrouchedHeight,
    float Speed,
    float CrouchedSpeed,
    float JumpSpeed,
    float Gravity,
    float SafeDrop);

/// <summary>How far a body with its feet at a point still has to go: 0 or less once it has arrived.</summary>
public delegate float Goal(Point feet);
