namespace Tagalong.Casualties;

/// <summary>One of the game's bodies, the player's or the companion's. Nothing here changes it.</summary>
internal sealed class Character(Component body)
{
    /// <summary>The slots before it are the hands.</summary>
    public const int Mouth = 2;

    public Component Body => body;

    public Point Position => body.Position();

    public IEnumerable<Limb> Limbs => Game.Limbs.Of(body).Select(it => new Limb(it));

    public int SlotCount => Game.Slots.Of(body).Length;

    public IEnumerable<Item> Items => Enumerable.Range(0, SlotCount).Select(ItemIn).OfType<Item>();

    /// <summary>An item is a child of its slot, and only GetItem finds it.</summary>
    public Item? ItemIn(int slot) => Game.GetItem.Call(body, slot) is Component item && item ? new Item(item, slot) : null;

    /// <summary>The most worn of its kind that is not used up, so that one is finished before the next is begun.</summary>
    public Item? Find(string id) =>
        Items.Where(it => it.Is(id)).OrderBy(it => it.Condition <= 0).ThenBy(it => it.Condition).FirstOrDefault();
}

internal sealed class Limb(Component limb)
{
    public Component Component => limb;

    public string Name => limb.name;

    public float Skin => Game.Skin.Of(limb);

    public bool Lost => Game.Dismembered.Of(limb);

    public float Bleeding => Lost ? 0 : Game.Bleeding.Of(limb);

    /// <summary>A bandage works slowly. This is the bleeding that those already on will not stop.</summary>
    public float UntreatedBleeding => Math.Max(0, Bleeding - Game.Bandaged.Of(limb));

    public bool NeedsBandage => !Lost && (UntreatedBleeding > 1 || (Skin < 50 && Game.Bandaged.Of(limb) < 1));
}

/// <summary>An item in a <paramref name="slot"/>, or on the ground.</summary>
internal sealed class Item(Component item, int slot = -1)
{
    public Component Component => item;

    public int Slot => slot;

    public string Id { get; } = Game.ItemId.Of(item);

    /// <summary>How much is left, from 1 to 0. The game destroys some items at 0.</summary>
    public float Condition => item ? Game.Condition.Of(item) : 0;

    public object Info => Game.ItemInfo.Of(item);

    /// <summary>One with a parent is carried, worn or in a container.</summary>
    public bool IsOnGround => item && !item.transform.parent;

    /// <summary>Nearest first.</summary>
    public static IEnumerable<Item> OnGround(Point centre, float range) =>
        from item in Game.AllItems.Of(null)?.Cast<Component>() ?? []
        where item && !item.transform.parent
        let distance = item.Position().DistanceTo(centre)
        where distance <= range
        orderby distance
        select new Item(item);

    public bool Is(string id) => string.Equals(Id, id, StringComparison.OrdinalIgnoreCase);

    public bool HasTag(string tag) => (bool)Game.HasTag.Call(Info, tag);
}
