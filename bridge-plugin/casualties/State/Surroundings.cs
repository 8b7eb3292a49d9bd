namespace Tagalong.Casualties;

/// <summary>The enemies and the loose items near a place.</summary>
internal sealed class Surroundings
{
    private const float Range = 20;
    private const int MaxItems = 30;
    private const float SecondsBetweenSearches = 0.5f;

    private static readonly Class[] EnemyKinds = [Game.Spider, Game.Crystal, Game.Guard];

    private List<Component> known = [];
    private float nextSearch;

    /// <summary>Those that are alive, nearest first.</summary>
    public IEnumerable<Component> Enemies(Point centre, float range)
    {
        // Searching the scene is slow. Those already known are still read afresh each time.
        if (Time.time >= nextSearch)
        {
            nextSearch = Time.time + SecondsBetweenSearches;
#pragma warning disable CS0618 // Obsolete in Unity 6, but older versions lack its successor.
            var found = EnemyKinds.Where(kind => kind.Found).SelectMany(kind => Object.FindObjectsOfType(kind.Type));
#pragma warning restore CS0618
            known = [.. found.Select(it => ((Component)it).GetComponent(Game.Creature.Type)).Where(it => it).Distinct()];
        }
        return from enemy in known
               where enemy
               let distance = enemy.Position().DistanceTo(centre)
               where distance <= range && Game.CreatureHealth.Of(enemy) > 0
               orderby distance
               select enemy;
    }

    public IEnumerable<Dictionary<string, object>> Entities(Point centre)
    {
        foreach (var enemy in Enemies(centre, Range))
        {
            var entity = Describe(enemy, "enemy", centre);
            entity["name"] = enemy.name.Replace("(Clone)", "");
            entity["health"] = Game.CreatureHealth.Of(enemy).Rounded();
            yield return entity;
        }
        foreach (var item in Features.Has("get_nearby_items") ? Item.OnGround(centre, Range).Take(MaxItems) : [])
        {
            var entity = Describe(item.Component, "item", centre);
            entity["item"] = item.Id;
            yield return entity;
        }
    }

    private static Dictionary<string, object> Describe(Component thing, string type, Point centre) => new()
    {
        ["id"] = $"{thing.GetInstanceID()}",
        ["type"] = type,
        ["position"] = thing.Position().Rounded(),
        ["distance"] = thing.Position().DistanceTo(centre).Rounded(),
    };
}
