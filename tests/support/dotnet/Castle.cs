using System.Collections;

// A game that knows nothing of Tagalong, with the habits of Unity that trip up reflection.
namespace Castle;

public struct Vector3
{
    public float x, y, z;

    public readonly Vector3 normalized => this;
}

public abstract class Thing
{
    private readonly string name;

    protected Thing(string name) => this.name = name;

    public bool Destroyed { get; set; }

    public override bool Equals(object other) => other == null ? Destroyed : ReferenceEquals(this, other);

    public override int GetHashCode() => name.GetHashCode();
}

public sealed class Item(string name, int amount) : Thing(name)
{
    public int amount = amount;
    public string secret = "hunter2";
}

public sealed class Player() : Thing("hero")
{
    public readonly List<Item> bag = [new("bandage", 2), new("rope", 1)];
    public Vector3 position = new() { x = 1.5f, y = 0.1f, z = -2 };
    public string password = "hunter2";
    private float hp = 87.5f;

    public static Player Instance { get; } = new();

    public int GetMaxHealth() => 100;

    public void Hurt(float amount) => hp -= amount;

    public void Heal() => hp = 100;

    public void Heal(float amount) => hp += amount;

    public void Give(Item item) => bag.Add(item);

    public Item Best() => bag[0];

    public void Die() => Destroyed = true;

    public IEnumerator Climb(int height = 3)
    {
        for (var i = 0; i < height; i++, position.y++) yield return null;
    }
}

/// <summary>No static member leads here: it has to be found in the scene.</summary>
public sealed class Weather
{
    public Sky sky = Sky.HeavyRain;

    public enum Sky { Clear, HeavyRain }

    public void Change(Sky to) => sky = to;
}

public static class Scene
{
    public static object Find(Type type) => type == typeof(Weather) ? new Weather() : null;

    public static void DeleteSaves() => Console.WriteLine("The saves are gone.");
}
