namespace Tagalong.Casualties;

/// <summary>The second body. Every order that changes a body gets it from here, so none can get the player's.</summary>
internal sealed class Companion(TagalongMod mod)
{
    private GameObject? root;
    private Component? body;
    private Controls? controls;
    private bool wasInLevel;
    private float nextSeparation;

    /// <summary>False if another mod has handed it to the player. It stays true through a change of level.</summary>
    public bool Exists => body! && Level.PlayersBody != body;

    /// <summary>Null if there is none, or no level for it to be in.</summary>
    public Character? Character => Exists && Level.Current != null ? new Character(body!) : null;

    /// <summary>The companion, or else the player: whom state and maps concern.</summary>
    public Character? Subject => Character ?? Level.Current?.Player;

    public Controls Controls => controls!;

    public float KeepAwakeUntil { get; set; }

    public Character Require()
    {
        Level.Require();
        var character = Character ?? throw new RefusalException("There is no companion. create_ai_player makes one.");
        return Game.Alive.Of(character.Body)
            ? character
            : throw new RefusalException("The companion is dead. create_ai_player makes a new one.");
    }

    /// <summary>Wakes it if it sleeps, and waits for it to come round.</summary>
    public IEnumerator Wake()
    {
        var sleeper = Require().Body;
        if (Game.Sleeping.Found && Game.Sleeping.Of(sleeper))
        {
            Game.Sleeping.Set(sleeper, false);
            yield return Units.Seconds(20, () => Game.Conscious.Of(Require().Body));
        }
        if (!Game.Conscious.Of(sleeper)) throw new RefusalException("The companion is unconscious.");
    }

    public void Create(float offset)
    {
        var player = Level.Require().Player;
        root = (GameObject)Game.SpawnCharacter.Call(Game.Camera.Of(null), Game.CharacterType.Of(player.Body));
        body = root ? root.GetComponentInChildren(Game.Body.Type) : null;
        if (!body!)
        {
            Destroy();
            throw new RefusalException("The game made no second body.");
        }
        // Its full height shows only now: the game starts a body crouched.
        controls = Features.Has("jump") ? new Controls(this, body!) : null;
        PlaceBeside(player, offset);
        PassThrough(player);
    }

    public void Destroy()
    {
        if (root!) Object.Destroy(root);
        root = null;
        body = null;
    }

    public void Update()
    {
        var level = Level.Current;
        var entered = level != null && !wasInLevel;
        if (wasInLevel && level == null)
        {
            mod.FailOrders($"{(Level.IsChanging ? "A new level" : "Leaving the level")} cut the order short.");
        }
        wasInLevel = level != null;
        // The game moves only the player to a new level, and would leave the companion inside its rock.
        if (entered && Exists) PlaceBeside(level!.Player, 0);
        if (entered) mod.Announce("level_started");
        if (body is not null && !body)
        {
            Destroy();
            mod.Announce("companion_lost");
        }
        if (level == null || !Exists) return;
        if (Time.time < KeepAwakeUntil) Game.Sleeping.Set(body!, false);
        if (Time.time >= nextSeparation) PassThrough(level.Player);
    }

    private static Collider2D[] CollidersOf(Component body) =>
        (body.transform.parent ? body.transform.parent : body.transform).GetComponentsInChildren<Collider2D>(true);

    /// <summary>At the offset if there is clear ground all the way there, and otherwise just where the player is.</summary>
    private void PlaceBeside(Character player, float offset)
    {
        var at = player.Body.transform.position;
        if (!Features.Has("move_to") || !Controls.HasGroundBeside(player.Position, offset)) offset = 0;
        body!.transform.position = new Vector3(at.x + offset, at.y, at.z);
    }

    /// <summary>So that it never pushes the player. Unity forgets this whenever a body falls over.</summary>
    private void PassThrough(Character player)
    {
        nextSeparation = Time.time + 0.1f;
        var players = CollidersOf(player.Body);
        foreach (var own in CollidersOf(body!))
        {
            foreach (var other in players) Physics2D.IgnoreCollision(own, other, true);
        }
    }
}
