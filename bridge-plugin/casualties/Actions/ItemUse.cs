namespace Tagalong.Casualties;

/// <summary>Eating, drinking and treating wounds.</summary>
internal sealed class ItemUse(Companion companion)
{
    /// <summary>The game's own reach.</summary>
    private const float Reach = 10;

    /// <summary>The game wraps a bandage in eighteenths of a turn. Twelve turns use one up.</summary>
    private const int WrapsPerTurn = 18;
    private const int LeastTurns = 4;
    private const int MostTurns = 24;
    private const float SecondsPerTurn = 0.4f;

    private static readonly Value<float>[] Vitals =
        [Game.Hunger, Game.Thirst, Game.Energy, Game.Stamina, Game.Temperature, Game.Blood];
    private static readonly Value<float>[] WoundValues = [Game.Skin, Game.Muscle, Game.Bleeding, Game.Bandaged, Game.Pain];

    [Action("Eat, drink or use a carried item. A dressing goes on the limb that needs it most, unless one is named.")]
    private IEnumerator UseItem(Order order, string item, [Parameter("Such as Head, UpTorso or HandF")] string? limb = null)
    {
        yield return companion.Wake();
        var character = companion.Require();
        var used = Carrying.Carried(character, item);
        if (limb != null || !Game.Usable.Of(used.Info))
        {
            yield return Treat(order, used, limb);
            yield break;
        }
        if (used.HasTag("gun"))
        {
            throw new RefusalException("The companion cannot shoot: the game would give the recoil to the player.");
        }
        var before = Measure(used, character.Body, Vitals);
        var carried = character.Items.ToList();
        var minigames = Interception.Without(Game.StartMinigame, () => Game.Use.Call(character.Body, used.Component));
        // The game empties the mouth for a meal. What the use itself has put down, such as a thing thrown, stays there.
        Carrying.Recover(character, carried.Where(it => it.Slot == Character.Mouth || it.Slot != used.Slot));
        if (minigames.Count > 0) throw NeedsPlayer(used);
        ExpectChange(used, before, Measure(used, character.Body, Vitals));
        order.Result = new { Item = used.Id, Left = Left(used), Dropped = Carrying.Fallen(carried) };
    }

    [Action("Treat one of the companion's limbs with an item that the player, or else the companion, carries.")]
    private IEnumerator HealAi(Order order, string limb, string itemId)
    {
        var character = companion.Require();
        var player = Level.Require().Player;
        var near = player.Position.DistanceTo(character.Position) <= Reach;
        var used = (near ? player.Find(itemId) : null) ?? character.Find(itemId) ?? throw new RefusalException(near
            ? $"Neither has a {itemId}. The player carries {Carrying.List(player.Items)}."
            : $"The companion has no {itemId}, and is over {Reach} from the player.");
        return Treat(order, used, limb);
    }

    private static double Left(Item item) => Math.Round(Math.Max(0, item.Condition), 2);

    private static RefusalException NeedsPlayer(Item item) =>
        new($"Using the {item.Id} takes a minigame, which only the player can play.");

    private static float[] Measure(Item item, Component target, Value<float>[] values) =>
        [item.Condition, .. values.Where(it => it.Found).Select(it => it.Of(target))];

    private static void ExpectChange(Item item, float[] before, float[] after)
    {
        if (before.SequenceEqual(after))
        {
            throw new RefusalException($"The {item.Id} was tried, but neither it nor the body changed.");
        }
    }

    private static Limb Choose(Character character, string? name)
    {
        var limbs = character.Limbs.Where(it => !it.Lost).ToList();
        return name == null
            ? limbs.OrderByDescending(it => it.NeedsBandage)
                .ThenByDescending(it => it.UntreatedBleeding).ThenBy(it => it.Skin).First()
            : limbs.Find(it => string.Equals(it.Name, name, StringComparison.OrdinalIgnoreCase))
                ?? throw new RefusalException(
                    $"The companion has no limb {name}, only {string.Join(", ", limbs.Select(it => it.Name))}.");
    }

    private IEnumerator Treat(Order order, Item item, string? limbName)
    {
        var apply = Game.UseOnLimb.Of(item.Info)
            ?? throw new RefusalException($"The companion cannot use the {item.Id} that way.");
        var limb = Choose(companion.Require(), limbName);
        if (limbName == null && limb.Skin >= 100 && limb.Bleeding <= 0)
        {
            throw new RefusalException("No limb is wounded. Name one to treat it anyway.");
        }
        var before = Measure(item, limb.Component, WoundValues);
        var minigame = Interception.Without(Game.StartMinigame, () => apply.DynamicInvoke(limb.Component, item.Component))
            .FirstOrDefault();
        if (minigame != null && !Game.BandageMinigame.Type.IsInstanceOfType(minigame)) throw NeedsPlayer(item);
        if (minigame != null) yield return Wrap(Game.WrapBandage.Of(minigame), item, limb);
        ExpectChange(item, before, Measure(item, limb.Component, WoundValues));
        order.Result = new { Item = item.Id, Limb = limb.Name, Left = Left(item) };
    }

    /// <summary>Does what the player's hand does in the minigame, until the bleeding is covered.</summary>
    private IEnumerator Wrap(Delegate wrap, Item bandage, Limb limb)
    {
        for (var turn = 0; turn < MostTurns && bandage.Condition > 0; turn++)
        {
            if (turn >= LeastTurns && limb.UntreatedBleeding <= 0) break;
            for (var i = 0; i < WrapsPerTurn && bandage.Condition > 0; i++) wrap.DynamicInvoke(1f / WrapsPerTurn);
            yield return Units.Seconds(SecondsPerTurn);
            companion.Require();
        }
    }
}
