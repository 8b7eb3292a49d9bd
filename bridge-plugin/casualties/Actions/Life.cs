namespace Tagalong.Casualties;

/// <summary>Coming, going, resting and speaking.</summary>
internal sealed class Life(Companion companion)
{
    private const float SecondsToFallAsleep = 6;

    [Action("Create the companion beside the player. A dead one is replaced.")]
    private IEnumerator CreateAiPlayer(Order order, [Parameter(Min = -20, Max = 20)] float offsetX = 2)
    {
        if (companion.Character is not { } existing || !Game.Alive.Of(existing.Body))
        {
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

    [Action("Lie down and sleep, if tired enough. It drops what is in its hands and mouth. The next order wakes it.")]
    private IEnumerator Sleep()
    {
        var body = companion.Require().Body;
        if (Game.Sleeping.Of(body)) yield break;
        if (!Game.CanNap.Of(body))
        {
            throw new RefusalException("The companion cannot sleep: it is not tired, or it is in pain or sick.");
        }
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
        if (!Game.Sleeping.Of(body)) throw new RefusalException("The companion did not fall asleep.");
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
