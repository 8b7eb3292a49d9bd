using System.Collections.Concurrent;
using System.Globalization;
using System.Reflection;
using System.Web.Script.Serialization;

/// <summary>
/// Runs the frames, and between them what a test asks: each line of stdin is [method, arguments…], and
/// gets a line of JSON back. It starts in the menus, and quits when stdin closes.
/// </summary>
public static class Director
{
    public static Body Newest;
    private static bool paused;

    private static Body Player => PlayerCamera.main.body;

    public static void Run()
    {
        var json = new JavaScriptSerializer();
        var lines = new BlockingCollection<string>();
        new Thread(() =>
        {
            while (Console.ReadLine() is { } line) lines.Add(line);
            lines.CompleteAdding();
        }).Start();
        while (!lines.IsCompleted)
        {
            if (!paused) Engine.RunFrame();
            if (!lines.TryTake(out var line, 1)) continue;
            var words = json.Deserialize<object[]>(line);
            var method = typeof(Director).GetMethod((string)words[0], BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.IgnoreCase);
            var arguments = method.GetParameters().Select((it, i) => Convert.ChangeType(words[i + 1], it.ParameterType, CultureInfo.InvariantCulture));
            Console.WriteLine(json.Serialize(method.Invoke(null, [.. arguments])));
        }
        Application.Quit();
    }

    /// <summary>A new level. As in the game, only the player is moved to it.</summary>
    private static void Level(string map, float x, float feet)
    {
        if (!WorldGeneration.world)
        {
            Item.SetupItems();
            WorldGeneration.world = new GameObject("World").AddComponent<WorldGeneration>();
            PlayerCamera.main = new GameObject("Camera").AddComponent<PlayerCamera>();
            PlayerCamera.main.SpawnCharacter(0);
            PlayerCamera.main.body = Newest;
        }
        LeaveLevel();
        WorldGeneration.world.rows = map.Split('\n');
        Place("player", x, feet);
        WorldGeneration.world.generatingWorld = false;
        Frames(2);
    }

    /// <summary>The first half of a change of level, which lasts until the next call of Level.</summary>
    private static void LeaveLevel()
    {
        WorldGeneration.world.generatingWorld = true;
        Frames(10);
    }

    private static void Menu()
    {
        foreach (Component thing in UnityEngine.Object.FindObjectsOfType(typeof(Transform))) UnityEngine.Object.Destroy(thing.gameObject);
        Frames(2);
    }

    private static void Build(float width, float height, float speed, float jump, float gravity)
    {
        Body.FullSize = new(width, height, 0);
        Body.TopSpeed = speed;
        Body.JumpSpeed = jump;
        Physics2D.gravity = new(0, -gravity);
    }

    private static void Pause(bool on) => paused = on;

    private static void Frames(int count)
    {
        for (var i = 0; i < count; i++) Engine.RunFrame();
    }

    private static void Press(string key) => Input.Pressed = (KeyCode)Enum.Parse(typeof(KeyCode), key);

    private static void Place(string who, float x, float feet) => Whose(who).transform.position = new(x, feet + Body.FullSize.y / 2 + 0.01f, 0);

    /// <summary>Sets a number of a body's, of one limb's, or of every limb's.</summary>
    private static void Set(string what, string field, float value)
    {
        object[] owners = what is "player" or "companion" ? [Whose(what)] : [.. Newest.limbs.Where(it => what == "limbs" || it.name == what)];
        foreach (var owner in owners) (owner.GetType().GetField(field) ?? owner.GetType().GetField($"{field}Renamed")).SetValue(owner, value);
    }

    private static void KnockDown(float seconds) => Newest.downUntil = Time.time + seconds;

    private static void Drop(string id, float x, float y) => NewItem(id).transform.position = new(x, y, 0);

    private static void Give(string who, string id, int slot) => Whose(who).PickUpItem(NewItem(id), slot, force: true);

    private static void Spawn(string name, float x, float y)
    {
        var thing = new GameObject($"{name}(Clone)");
        thing.transform.position = new(x, y, 0);
        thing.AddComponent<BuildingEntity>();
        if (name != "crate") thing.AddComponent(name == "crystal" ? typeof(CrystalEnemy) : name == "guard" ? typeof(GuardScript) : typeof(SpiderHandler));
    }

    private static void OpenMinigame() => MinigameBase.main.StartMinigame(new Minigame(), null);

    private static object Look() => new
    {
        frame = Engine.Frame,
        player = Describe(Player),
        companion = Newest && Newest != Player ? Describe(Newest) : null,
        disturbances = PlayerCamera.Disturbances,
        playerWantsJump = PlayerCamera.main.wantsJumpInput,
    };

    private static object Describe(Body body) => new
    {
        body.transform.position.x,
        feet = body.transform.position.y - Body.FullSize.y / 2,
        push = body.moveDir.x,
        speed = body.rb.velocity.x,
        holds = (bool)body.GetItem(0),
        body.jumps,
        body.falls,
    };

    private static Body Whose(string who) => who == "player" ? Player : Newest;

    private static Item NewItem(string id)
    {
        var item = new GameObject(id).AddComponent<Item>();
        item.id = id;
        return item;
    }
}
