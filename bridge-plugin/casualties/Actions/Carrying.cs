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

    /// <summary>Picks up those of the items that have fallen, where a free slot takes them.</summary>
    public static void Recover(Character character, IEnumerable<Item> items, int firstSlot = 0)
    {
        if (!Features.Has("pick_up_item")) return;
        foreach (var item in items.Where(it => InReach(character, it)))
        {
            _ = FreeSlots(character).Exists(slot => slot >= firstSlot && TryPickUp(character, item, slot));
        }
    }

    public static List<string> Fallen(IEnumerable<Item> items) => [.. items.Where(it => it.IsOnGround).Select(it => it.Id)];

    [Action("Walk to the nearest item that it can reach, of that name if given, and pick it up.", Resumable = true)]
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
        var matches = Item.OnGround(character.Position, searchRange).Where(it => item == null || it.Is(item)).ToList();
        if (matches.Count == 0) throw new RefusalException($"No {item ?? "item"} lies within {searchRange}.");
        if (Features.Has("move_to")) yield return WalkToAny(character, [.. matches]);
        var target = matches.Find(it => InReach(character, it))
            ?? throw new RefusalException(matches.Exists(it => it.IsOnGround)
                ? $"The companion cannot reach any {item ?? "item"} within {searchRange}."
                : $"The {matches[0].Id} is no longer there.");
        foreach (var free in slots)
        {
            if (force && slot >= 0 && character.ItemIn(free) is { } held) Drop(character, held);
            if (!TryPickUp(character, target, free)) continue;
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

    /// <summary>One search serves all the items, so that those with no way to them cost nothing more.</summary>
    private IEnumerator WalkToAny(Character character, List<Item> items)
    {
        bool CanTakeOne() => items.Exists(it => InReach(character, it));
        while (!CanTakeOne())
        {
            var walker = companion.Controls.NewWalker();
            var goals = items.Where(it => it.IsOnGround)
                .ToDictionary(it => it, it => walker.Near(it.Component.Position(), 2));
            if (goals.Count == 0) yield break;
            foreach (var frame in walker.WalkTo(feet => goals.Values.Min(goal => goal(feet))))
            {
                yield return frame;
                if (companion.Controls.Grounded && CanTakeOne()) yield break;
            }
            if (walker.Failure != null || CanTakeOne()) yield break;
            // What it stands beside has gone, or lies behind a wall.
            items = [.. goals.Where(it => it.Value(companion.Controls.Feet) > 0).Select(it => it.Key)];
        }
    }

    // Without the last argument, the game tells the player that the item is too far away.
    private static bool InReach(Character character, Item item) =>
        item.IsOnGround && (bool)Game.CanReach.Call(character.Body, item.Component, true);

    private static bool TryPickUp(Character character, Item item, int slot)
    {
        Game.PickUp.Call(character.Body, item.Component, slot, false);
        return character.ItemIn(slot)?.Component == item.Component;
    }

    /// <summary>The last first, since the game empties the hands and the mouth for eating and sleeping.</summary>
    private static List<int> FreeSlots(Character character) =>
        [.. Enumerable.Range(0, character.SlotCount).Where(it => character.ItemIn(it) == null).Reverse()];

    private static int Checked(Character character, int slot) =>
        slot < character.SlotCount ? slot : throw new RefusalException($"The slots are 0 to {character.SlotCount - 1}.");

    private static List<int> SlotsToTry(Character character, int slot, bool force)
    {
        if (slot < 0)
        {
            var free = FreeSlots(character);
            return free.Count > 0 ? free : throw new RefusalException("Every slot is full.");
        }
        return character.ItemIn(Checked(character, slot)) is { } held && !force
            ? throw new RefusalException($"Slot {slot} holds {held.Id}. With force, it is dropped.")
            : [slot];
    }
}
