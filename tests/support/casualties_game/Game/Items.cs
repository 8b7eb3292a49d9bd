using System.Runtime.CompilerServices;

public class Item : MonoBehaviour
{
    /// <summary>Null until the first level.</summary>
    public static Dictionary<string, ItemInfo> GlobalItems;
    public static List<Item> allItems = [];

    public string id;
    public float condition = 1;

    public ItemInfo Stats => GlobalItems[id];

    public static void SetupItems() => GlobalItems = new()
    {
        ["bandage"] = new()
        {
            category = "medical",
            tags = "dressing,medicine",
            useLimbAction = (limb, item) => MinigameBase.main.StartMinigame(new BandageMinigame(turns =>
            {
                item.condition -= turns / 12;
                limb.skinHealAmount += turns / 12 * 30;
                limb.bandageSlowAmount += turns / 12 * 45;
            }), item),
        },
        ["syringe"] = new() { category = "drug", useLimbAction = (_, item) => MinigameBase.main.StartMinigame(new Minigame(), item) },
        ["steak"] = Meal("food", body => body.hunger += 30),
        ["waterbottle"] = Meal("water", body => body.thirst += 30),
        ["pistol"] = new() { usable = true, tags = "gun", useAction = (_, _) => PlayerCamera.Disturbances.Add("recoil") },
        ["whistle"] = new() { usable = true, useAction = (_, _) => { } },
        ["cursedidol"] = new() { usable = true, useAction = (_, _) => throw new InvalidOperationException("a bug in the game") },
        ["minibarrel"] = new() { tags = "heavy" },
        ["stick"] = new(),
    };

    private static ItemInfo Meal(string category, Action<Body> effect) => new()
    {
        category = category,
        usable = true,
        useAction = (body, item) =>
        {
            if (item.condition <= 0) return;
            body.DropItem(2);
            effect(body);
            item.condition -= 0.5f;
        },
    };

    private void Start() => allItems.Add(this);

    private void Update()
    {
        if (condition <= 0 && Stats.category != "water") Destroy(gameObject);
    }
}

public class ItemInfo
{
    public string category, tags = "";
    public bool usable;
    public Action<Body, Item> useAction;
    public Action<Limb, Item> useLimbAction;

    public bool HasTag(string tag) => tags.Split(',').Contains(tag);
}

public class Minigame;

public class BandageMinigame(Action<float> onUse) : Minigame
{
    public Action<float> OnUse = onUse;
}

public class MinigameBase
{
    public static MinigameBase main = new();

    /// <summary>The real one is too long to be inlined, which would get around a patch.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public void StartMinigame(Minigame minigame, Item item) => PlayerCamera.Disturbances.Add("minigame");
}
