namespace Tagalong.Casualties;

/// <summary>The game's own calls fail in silence, so each is checked by looking at the slot afterwards.</summary>
internal sealed class Carrying(Companion companion)
{
    public static Item Carried(Character character, string id) =>
        character.Find(id) ?? throw new RefusalException($"The companion has no {id}. It carries {List(character.Items)}.");

    public static string List(IEnumerable<Item> items) =>
        string.Join(", ", items.Select(it => it.Id).DefaultIfEmpty("nothing"));

    public static void Drop(Character character, Item item)
    {
        Game.Drop.Call(character.Body, item.Component);
        if (character.ItemIn(item.Slot) != null) throw new RefusalException($"The game would not let go of the {item.Id}.");
    }

    [Action("Walk to an item on the ground and pick it up: the named one, or the nearest.", Resumable = true)]
    private IEnumerator PickUpItem(
        Order order,
        string? item = null,
        [Parameter(Min = 0, Max = 200)] float searchRange = 20,
        [Parameter("By default any that is free", Min = -1)] int slot = -1,
        [Parameter("Drop what is in that slot")] bool force = false)
    {
        yield return companion.Wake();
        var character = companion.Require();
        var slots = SlotsToTry(character, slot, force);
        var target = Item.OnGround(character.Position, searchRange).FirstOrDefault(it => item == null || it.Is(item))
            ?? throw new RefusalException($"No {item ?? "item"} lies within {searchRange}.");
        if (!InReach(character, target) && Features.Has("move_to"))
        {
            var walker = companion.Controls.NewWalker();
            foreach (var frame in walker.WalkTo(walker.Near(target.Component.Position(), 2)))
            {
                yield return frame;
                if (companion.Controls.Grounded && InReach(character, target)) break;
            }
        }
        if (!InReach(character, target)) throw new RefusalException($"The companion cannot reach the {target.Id}.");
        foreach (var free in slots)
        {
            if (force && slot >= 0 && character.ItemIn(free) is { } held) Drop(character, held);
            Game.PickUp.Call(character.Body, target.Component, free, false);
            if (character.ItemIn(free)?.Component != target.Component) continue;
            order.Result = new { Item = target.Id, Slot = free };
            yield break;
        }
        throw new RefusalException($"No free slot takes the {target.Id}. Some items need a hand.");
    }

    [Action("Drop an item, by name or by slot.")]
    private object DropItem(
        string? item = null,
        [Parameter("The same as item")] string? itemId = null,
        [Parameter(Min = 0)] int? slot = null)
    {
        var character = companion.Require();
        var name = item ?? itemId;
        var dropped = slot is { } number
            ? character.ItemIn(Checked(character, number)) ?? throw new RefusalException($"Slot {number} is empty.")
            : Carried(character, name ?? throw new RefusalException("Name an item or a slot."));
        if (name != null && !dropped.Is(name)) throw new RefusalException($"Slot {slot} holds {dropped.Id}, not {name}.");
        Drop(character, dropped);
        return new { Item = dropped.Id };
    }

    private static bool InReach(Character character, Item item) => item.Component && !item.Component.transform.parent
        // Without the second argument, the game tells the player that the item is too far away.
        ? (bool)Game.CanReach.Call(character.Body, item.Component, true)
        : throw new RefusalException($"The {item.Id} is no longer there.");

    private static int Checked(Character character, int slot) =>
        slot < character.SlotCount ? slot : throw new RefusalException($"The slots are 0 to {character.SlotCount - 1}.");

    /// <summary>The last first, since the game empties the hands and the mouth for eating and sleeping.</summary>
    private static List<int> SlotsToTry(Character character, int slot, bool force)
    {
        if (slot < 0)
        {
            var free = Enumerable.Range(0, character.SlotCount).Where(it => character.ItemIn(it) == null).Reverse().ToList();
            return free.Count > 0 ? free : throw new RefusalException("Every slot is full.");
        }
        return character.ItemIn(Checked(character, slot)) is { } held && !force
            ? throw new RefusalException($"Slot {slot} holds {held.Id}. With force, it is dropped.")
            : [slot];
    }
}
