using Newtonsoft.Json.Linq;

namespace Tagalong;

/// <summary>One run of an action. An action receives it by having a parameter of this type.</summary>
public sealed class Order
{
    private JObject? progress;

    internal Order(JObject data)
    {
        Data = data;
        Id = (string)data["id"]!;
    }

    public string Id { get; }

    /// <summary>What a coroutine answers with, since it cannot return a value.</summary>
    public object? Result { get; set; }

    internal JObject Data { get; }

    /// <summary>Tells the caller how far it has come. Cheap enough to call in every frame.</summary>
    public void Progress(double? fraction = null, string? message = null)
    {
        progress = new JObject
        {
            ["id"] = Id,
            ["fraction"] = JsonText.Raw(fraction),
            ["message"] = message,
        };
    }

    internal JObject? TakeProgress() => Interlocked.Exchange(ref progress, null);
}
