namespace UnityEngine;

/// <summary>As in Unity, a destroyed object is not null but equals null, and most of its members throw.</summary>
public class Object
{
    private static int lastId;
    private readonly int id = --lastId;

    public virtual string name { get; set; }

    internal virtual bool Destroyed { get; set; }

    public static implicit operator bool(Object exists) => exists is { Destroyed: false };

    public static bool operator ==(Object x, Object y) => x ? ReferenceEquals(x, y) : !y;

    public static bool operator !=(Object x, Object y) => !(x == y);

    /// <summary>It takes effect at the end of the frame.</summary>
    public static void Destroy(Object obj) => Engine.Doomed.Add(obj);

    public static Object FindObjectOfType(Type type) => FindObjectsOfType(type).FirstOrDefault();

    public static Object[] FindObjectsOfType(Type type) => [.. Engine.Components.Where(type.IsInstanceOfType)];

    public int GetInstanceID() => id;

    public override bool Equals(object other) => this == other as Object;

    public override int GetHashCode() => id;
}

public sealed class GameObject : Object
{
    internal readonly List<Component> Components = [];

    public GameObject(string name, Component parent = null)
    {
        this.name = name;
        transform = AddComponent<Transform>();
        transform.parent = parent?.transform;
    }

    public Transform transform { get; }

    internal IEnumerable<Component> AllComponents => Components.Concat(transform.Children.SelectMany(it => it.gameObject.AllComponents));

    public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

    public Component AddComponent(Type type)
    {
        var component = (Component)Activator.CreateInstance(type);
        component.gameObject = this;
        Components.Add(component);
        Engine.Add(component);
        return component;
    }

    public Component GetComponentInChildren(Type type) => AllComponents.FirstOrDefault(type.IsInstanceOfType);
}

public class Component : Object
{
    public GameObject gameObject { get; internal set; }

    public Transform transform => Alive.transform;

    public override string name => Alive.name;

    internal override bool Destroyed => gameObject.Destroyed;

    private GameObject Alive => Destroyed ? throw new NullReferenceException("The object has been destroyed.") : gameObject;

    public Component GetComponent(Type type) => Alive.Components.Find(type.IsInstanceOfType);

    public T[] GetComponentsInChildren<T>(bool includeInactive) => [.. Alive.AllComponents.OfType<T>()];
}

public class MonoBehaviour : Component;

public class Transform : Component
{
    public readonly List<Transform> Children = [];
    public Vector3 localPosition;
    private Transform above;

    public Vector3 position
    {
        get => above is null ? localPosition : above.position + localPosition;
        set => localPosition = above is null ? value : value - above.position;
    }

    public Transform parent
    {
        get => above;
        set
        {
            var place = position;
            above?.Children.Remove(this);
            (above = value)?.Children.Add(this);
            position = place;
        }
    }
}

public class Collider2D : Component
{
    public readonly HashSet<Collider2D> Ignored = [];
}

public sealed class BoxCollider2D : Collider2D
{
    public Vector2 size { get; set; }

    public float edgeRadius { get; set; }
}

public sealed class Rigidbody2D : Component
{
    public Vector2 velocity { get; set; }
}

public class Physics2D
{
    public static Vector2 gravity { get; set; } = new(0, -50);

    public static void IgnoreCollision(Collider2D collider1, Collider2D collider2, bool ignore)
    {
        collider1.Ignored.Add(collider2);
        collider2.Ignored.Add(collider1);
    }
}

public struct Vector2(float x, float y)
{
    public float x = x, y = y;
}

public struct Vector3(float x, float y, float z)
{
    public float x = x, y = y, z = z;

    public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, 0);

    public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, 0);
}

public record struct Vector2Int(int x, int y);
