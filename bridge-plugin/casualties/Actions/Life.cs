namespace Tagalong.Casualties;

/// <summary>Coming, going, resting and speaking.</summary>
internal sealed class Life(Companion companion)
{
    private const float SecondsToFallAsleep = 6;
    private const float SecondsToLand = 3;

    [Action("Create the companion beside the player. A dead one is replaced.")]
    private IEnumerator CreateAiPlayer(Order order, [Parameter(Min = -20, Max = 20)] float offsetX = 2)
    {
        if (companion.Character is not { } existing || !Game.Alive.Of(existing.Body))
        {
            // Put beside a player in mid-jump, it would fall into what they are jumping over.
            yield return Units.Seconds(SecondsToLand, () =>
                !Game.Grounded.Found || Game.Grounded.Of(Level.Require().Player.Body));
            DestroyAiPlayer();
            companion.Create(offsetX);
            // The game gives a body its starting values in the next frame.
            yield return null;
        }
        order.Result = new { Position = companion.Require().Position.Rounded() };
    }

    [Action("Remove the companion. It drops what it carries.")]
    private void DestroyAiPlayer()
    {
        Level.Require();
        if (companion.Character is not { } character) return;
        foreach (var item in Features.Has("drop_item") ? character.Items.ToList() : []) Carrying.Drop(character, item);
        companion.Destroy();
    }

    [Action("Stand still for some seconds of game time.")]
    private static IEnumerator Wait([Parameter(Min = 0, Max = 3600)] float seconds = 1) => Units.Seconds(seconds);

    [Action("Sleep until the next order, if tired enough. What it holds goes to a free slot, or is dropped.")]
    private IEnumerator Sleep(Order order)
    {
        var character = companion.Require();
        var body = character.Body;
        if (Game.Sleeping.Of(body)) yield break;
        if (!Game.CanNap.Of(body))
        {
            throw new RefusalException("The companion cannot sleep: it is not tired, or it is in pain or sick.");
        }
        // The game would drop these as the body lies down.
        var held = Features.Has("drop_item") ? character.Items.Where(it => it.Slot <= Character.Mouth).ToList() : [];
        foreach (var item in held) Game.Drop.Call(body, item.Component);
        Carrying.Recover(character, held, firstSlot: Character.Mouth + 1);
        companion.KeepAwakeUntil = 0;
        Interception.Without(Game.ToggleWoundView, () => Game.TakeANap.Call(body));
        try
        {
            yield return Units.Seconds(SecondsToFallAsleep, () => Game.Sleeping.Of(companion.Require().Body));
        }
        finally
        {
            // Nothing stops the game once the body is lying down, so a cancel wakes it as it drops off.
            if (body && !Game.Sleeping.Of(body)) companion.KeepAwakeUntil = Time.time + SecondsToFallAsleep;
        }
        if (!Game.Sleeping.Of(body))
        {
            var dropped = Carrying.List(held.Where(it => it.IsOnGround));
            throw new RefusalException($"The companion did not fall asleep. It dropped {dropped}.");
        }
        order.Result = new { Dropped = Carrying.Fallen(held) };
    }

    [Action("Say something in a speech bubble.", Concurrent = true)]
    private object Say(string message)
    {
        var talker = Game.Talker.Of(companion.Require().Body);
        Game.Saying.Set(talker, "");
        // The bubble would read anything in angle brackets as markup.
        Game.Talk.Call(talker, new List<string> { message.Replace('<', '‹').Replace('>', '›') }, null, true);
        var said = Game.Saying.Of(talker);
        return string.IsNullOrEmpty(said) ? throw new RefusalException("The companion cannot speak now.") : new { said };
    }
}
