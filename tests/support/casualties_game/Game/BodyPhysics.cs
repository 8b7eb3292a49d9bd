/// <summary>A box among the tiles, pushed by a force. The real game's sizes and speeds are not known.</summary>
public partial class Body
{
    private const float Edge = 0.05f;

    public static Vector3 FullSize = new(1.9f, 4.8f, 0);
    public static float TopSpeed = 12, JumpSpeed = 23;

    public Rigidbody2D rb;
    public BoxCollider2D col;
    public Vector2 moveDir;
    public Vector3 targetLookPos;
    public bool standing = true, grounded, crouching;
    public float crouchAmount, downUntil;
    public int jumps, falls;
    private float nextJump;

    public float actualMaxSpeed => TopSpeed * (1 - crouchAmount / 2);

    public float actualJumpSpeed => JumpSpeed;

    public void Jump()
    {
        if (!standing || !grounded || Time.time < nextJump) return;
        nextJump = Time.time + 0.25f;
        rb.velocity = new(rb.velocity.x, JumpSpeed);
        grounded = false;
        jumps++;
        PlayerCamera.main.wantsJumpInput = false;
    }

    private void FixedUpdate()
    {
        if (WorldGeneration.world.generatingWorld) return;
        float push = standing ? Math.Sign(moveDir.x) : 0, vx = rb.velocity.x, vy = rb.velocity.y + Physics2D.gravity.y * Engine.Tick;
        if (vx * push < actualMaxSpeed) vx += push * 60 * Engine.Tick;
        if (grounded) vx = Math.Max(-actualMaxSpeed, Math.Min(actualMaxSpeed, vx));
        if (vx * push <= 0) vx *= grounded ? 0.8f : 0.9f;
        if (!Slide(vx * Engine.Tick, 0) && !(grounded && push != 0 && TryShift(push * 0.1f, 1.01f))) vx = 0;
        if (!Slide(0, vy * Engine.Tick))
        {
            if (vy < -2 * JumpSpeed)
            {
                falls++;
                downUntil = Time.time + 3;
            }
            vy = 0;
        }
        rb.velocity = new(vx, vy);
        Shove(PlayerCamera.main.body);
    }

    private void UpdateStance()
    {
        if (WorldGeneration.world.generatingWorld) return;
        var upright = conscious && Time.time >= downUntil;
        if (standing && !upright)
        {
            foreach (var other in col.Ignored) other.Ignored.Remove(col);
            col.Ignored.Clear();
        }
        standing = upright;
        var at = transform.position;
        // Once set, it stays set until someone clears it.
        crouching |= WorldGeneration.world.Overlaps(at.x - FullSize.x / 2, at.y, FullSize.x, FullSize.y / 2);
        crouchAmount += ((crouching ? 1 : 0) - crouchAmount) * 6 * Engine.Tick;
        Resize();
        grounded = Blocked(0, -0.2f, 0.2f);
    }

    private void Resize() => col.size = new(FullSize.x - 2 * Edge, (FullSize.y - 2 * Edge) * (1 - crouchAmount / 2));

    private void Shove(Body player)
    {
        var gap = player.transform.position - transform.position;
        if (player == this || !standing || !player.standing || col.Ignored.Contains(player.col)) return;
        if (Math.Abs(gap.x) < FullSize.x && Math.Abs(gap.y) < FullSize.y) player.TryShift(gap.x < 0 ? -0.1f : 0.1f, 0);
    }

    /// <summary>False if a tile stopped it.</summary>
    private bool Slide(float dx, float dy)
    {
        var pieces = (int)(Math.Abs(dx + dy) / 0.02f) + 1;
        for (var i = 0; i < pieces; i++)
        {
            if (!TryShift(dx / pieces, dy / pieces)) return false;
        }
        return true;
    }

    private bool TryShift(float dx, float dy)
    {
        // Only the feet can stop a fall, even while the head is rising into a ceiling.
        if (Blocked(dx, dy, dy < 0 ? 0.5f : col.size.y + 2 * Edge)) return false;
        transform.position += new Vector3(dx, dy, 0);
        return true;
    }

    private bool Blocked(float dx, float dy, float height)
    {
        var at = transform.position;
        return WorldGeneration.world.Overlaps(at.x + dx - FullSize.x / 2, at.y + dy - FullSize.y / 2, FullSize.x, height);
    }
}
