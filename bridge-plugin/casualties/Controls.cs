namespace Tagalong.Casualties;

/// <summary>
/// The companion's legs. The mod runs after the game's Update, so what is set here holds for the next
/// FixedUpdate with no patch.
/// </summary>
internal sealed class Controls(Companion companion, Component body) : ISideOnBody
{
    private readonly Vector2 fullSize = SizeOf(body);

    /// <summary>A crouch halves the box, but not the rounded edge around it.</summary>
    private readonly float crouchedHeight = SizeOf(body).y - Game.Collider.Of(body).size.y / 2;

    /// <summary>A crouch lowers the head, and leaves the body's position where it was.</summary>
    public Point Feet => new(Body.Position().X, body.Position().Y - fullSize.y / 2);

    public float Height => SizeOf(Body).y;

    public bool Grounded => Game.Grounded.Of(Body);

    public bool CanMove => Game.Standing.Of(Body) && Game.Conscious.Of(Body);

    public Build Build
    {
        get
        {
            // The game's speed is halved in a full crouch, which a walk may begin in.
            var crouch = (fullSize.y - Height) / (fullSize.y - crouchedHeight);
            var speed = Game.Speed.Of(Body) / (1 - crouch / 2);
            float jump = Game.JumpSpeed.Of(Body), gravity = -Physics2D.gravity.y;
            // A body falls over when it lands at twice its jump's speed, which takes four times the height.
            var safeDrop = Math.Max(3, 3 * jump * jump / (2 * gravity));
            return new(fullSize.x, fullSize.y, crouchedHeight, speed, speed / 2, jump, gravity, safeDrop);
        }
    }

    /// <summary>Ends the order if the companion has gone or died since it began.</summary>
    private Component Body => companion.Require().Body;

    public Walker NewWalker()
    {
        var tiles = Level.Require().Tiles();
        return new Walker(this, (x, y) => tiles(x, y) != 0, () => Time.time);
    }

    /// <summary>Whether it could walk from <paramref name="centre"/> to the offset, with no wall or drop between.</summary>
    public bool HasGroundBeside(Point centre, float offset)
    {
        var tiles = Level.Require().Tiles();
        var feet = (int)Math.Round(centre.Y - fullSize.y / 2);
        for (var x = (int)Math.Floor(centre.X + Math.Min(0, offset)); x <= centre.X + Math.Max(0, offset); x++)
        {
            if (tiles(x, feet - 1) == 0 && tiles(x, feet - 2) == 0) return false;
        }
        var right = centre.X + Math.Max(0, offset) + fullSize.x / 2;
        for (var x = Math.Floor(centre.X + Math.Min(0, offset) - fullSize.x / 2); x < right; x++)
        {
            for (var y = Math.Floor(centre.Y - fullSize.y / 2 + 0.2); y < centre.Y + fullSize.y / 2; y++)
            {
                if (tiles((int)x, (int)y) != 0) return false;
            }
        }
        return true;
    }

    public void Drive(float velocity, bool crouch)
    {
        var direction = Math.Abs(velocity) > 1.5f ? Math.Sign(velocity) : 0;
        Game.MoveDirection.Set(Body, new Vector2(direction, 0));
        Game.Crouching.Set(body, crouch);
        // How hard the game pushes is unknown to us. Setting the speed, within its own limit, makes jumps land as planned.
        var limit = Game.Speed.Of(body);
        SetVelocity(Math.Max(-limit, Math.Min(limit, velocity)));
        if (direction == 0 || !Game.LooksAt.Found) return;
        var at = body.Position();
        Game.LooksAt.Set(body, new Vector3(at.X + 10 * direction, at.Y, 0));
    }

    public void Jump()
    {
        // The game's Jump clears the player's own pending jump.
        var camera = Game.Camera.Of(null)!;
        var pending = Game.WantsJump.Of(camera);
        try
        {
            Game.Jump.Call(Body);
        }
        finally
        {
            Game.WantsJump.Set(camera, pending);
        }
    }

    public void Release()
    {
        if (!body) return;
        Game.MoveDirection.Set(body, new Vector2(0, 0));
        Game.Crouching.Set(body, false);
        // In the air it keeps its speed, or a stop would drop it into the gap that it is crossing.
        if (Game.Grounded.Of(body) && Game.Standing.Of(body)) SetVelocity(0);
    }

    private static Vector2 SizeOf(Component body)
    {
        var box = Game.Collider.Of(body);
        return new(box.size.x + 2 * box.edgeRadius, box.size.y + 2 * box.edgeRadius);
    }

    private void SetVelocity(float x)
    {
        var rigidbody = Game.Rigidbody.Of(body);
        rigidbody.velocity = new Vector2(x, rigidbody.velocity.y);
    }
}
