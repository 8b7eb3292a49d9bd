using System.Reflection;

namespace UnityEngine
{
    /// <summary>A frame is always a fiftieth of a second of game time, however soon the next one comes.</summary>
    public static class Engine
    {
        public const float Tick = 0.02f;

        internal static readonly List<Component> Components = [];
        internal static readonly List<Object> Doomed = [];
        private static readonly Dictionary<string, List<Action>> Messages = new() { ["Start"] = [], ["FixedUpdate"] = [], ["Update"] = [] };

        public static long Frame { get; private set; }

        public static void RunFrame()
        {
            Time.time = ++Frame * Tick;
            Send("Start");
            Messages["Start"].Clear();
            Send("FixedUpdate");
            Send("Update");
            foreach (var system in LowLevel.PlayerLoop.Current.subSystemList[0].subSystemList) system.updateDelegate();
            Input.Pressed = null;
            if (Doomed.Count == 0) return;
            foreach (var doomed in Doomed.Cast<GameObject>().Where(it => it))
            {
                foreach (var part in doomed.AllComponents) part.gameObject.Destroyed = true;
                doomed.transform.parent = null;
            }
            Doomed.Clear();
            Components.RemoveAll(it => !it);
            foreach (var calls in Messages.Values) calls.RemoveAll(it => !(Object)it.Target);
        }

        internal static void Add(Component component)
        {
            Components.Add(component);
            Method(component, "Awake")?.Invoke();
            foreach (var message in Messages)
            {
                if (Method(component, message.Key) is { } call) message.Value.Add(call);
            }
        }

        private static Action Method(Component component, string name) =>
            (Action)component.GetType().GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance)?.CreateDelegate(typeof(Action), component);

        private static void Send(string name)
        {
            foreach (var call in Messages[name].ToArray()) call();
        }
    }

    public enum KeyCode { F8 = 289, F9 = 290, F10 = 291 }

    public class Input
    {
        public static KeyCode? Pressed { get; set; }

        public static bool GetKeyDown(KeyCode key) => key == Pressed;
    }

    public class Time
    {
        public static float time { get; set; }
    }

    public class Application
    {
        public static event Action quitting;

        public static bool runInBackground { get; set; }

        public static void Quit() => quitting?.Invoke();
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
        internal static PlayerLoopSystem Current = new() { subSystemList = [new() { type = typeof(UnityEngine.PlayerLoop.Update), subSystemList = [] }] };

        public static PlayerLoopSystem GetCurrentPlayerLoop() => Current;

        public static void SetPlayerLoop(PlayerLoopSystem loop) => Current = loop;
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene;

    public enum LoadSceneMode { }

    public class SceneManager
    {
        public static event Events.UnityAction<Scene, LoadSceneMode> sceneLoaded;
    }
}
