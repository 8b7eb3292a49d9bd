// Whether a member is a field or a property must be as in Unity, and so must every signature.
namespace UnityEngine
{
    public class Object
    {
        public extern string name { get; }

        public static extern implicit operator bool(Object exists);

        public static extern bool operator ==(Object x, Object y);

        public static extern bool operator !=(Object x, Object y);

        public static extern void Destroy(Object obj);

        [Obsolete("As in Unity 6, which still has it.")]
        public static extern Object FindObjectOfType(Type type);

        [Obsolete("As in Unity 6, which still has it.")]
        public static extern Object[] FindObjectsOfType(Type type);

        public extern int GetInstanceID();
    }

    public sealed class GameObject : Object
    {
        public extern Transform transform { get; }

        public extern Component GetComponentInChildren(Type type);
    }

    public class Component : Object
    {
        public extern Transform transform { get; }

        public extern Component GetComponent(Type type);

        public extern T[] GetComponentsInChildren<T>(bool includeInactive);
    }

    public class MonoBehaviour : Component;

    public class Transform : Component
    {
        public extern Vector3 position { get; set; }

        public extern Transform parent { get; }
    }

    public class Collider2D : Component;

    public sealed class BoxCollider2D : Collider2D
    {
        public extern Vector2 size { get; }

        public extern float edgeRadius { get; }
    }

    public sealed class Rigidbody2D : Component
    {
        public extern Vector2 velocity { get; set; }
    }

    public class Physics2D
    {
        public static extern Vector2 gravity { get; }

        public static extern void IgnoreCollision(Collider2D collider1, Collider2D collider2, bool ignore);
    }

    public struct Vector2
    {
        public float x;
        public float y;

        public extern Vector2(float x, float y);
    }

    public struct Vector3
    {
        public float x;
        public float y;
        public float z;

        public extern Vector3(float x, float y, float z);
    }

    public struct Vector2Int
    {
        public extern Vector2Int(int x, int y);
    }

    public enum KeyCode { F8 = 289, F9 = 290 }

    public class Input
    {
        public static extern bool GetKeyDown(KeyCode key);
    }

    public class Time
    {
        public static extern float time { get; }
    }

    public class Application
    {
        public static extern event Action quitting;

        public static extern bool runInBackground { get; set; }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0, T1>(T0 arg0, T1 arg1);
}

namespace UnityEngine.PlayerLoop
{
    public struct Update;
}

namespace UnityEngine.LowLevel
{
    public struct PlayerLoopSystem
    {
        public Type type;
        public PlayerLoopSystem[] subSystemList;
        public UpdateFunction updateDelegate;

        public delegate void UpdateFunction();
    }

    public class PlayerLoop
    {
        public static extern PlayerLoopSystem GetCurrentPlayerLoop();

        public static extern void SetPlayerLoop(PlayerLoopSystem loop);
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene;

    public enum LoadSceneMode { }

    public class SceneManager
    {
        public static extern event Events.UnityAction<Scene, LoadSceneMode> sceneLoaded;
    }
}
