// What Plugin.cs uses of Unity and BepInEx, so that it can be compiled where there is no game.
// A build with GameDir leaves this file out. A build with it does not load in a game.
#pragma warning disable CA1051, CA1710, CA1711, CA1716, CA1720, CA1822, CS0067, CS8618, CS8981

namespace UnityEngine
{
    public class Object
    {
        public static Object FindObjectOfType(Type type) => throw new NotSupportedException();
    }

    public class MonoBehaviour : Object;

    public static class Application
    {
        public static event Action quitting;

        public static bool runInBackground { get; set; }
    }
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

    public static class PlayerLoop
    {
        public static PlayerLoopSystem GetCurrentPlayerLoop() => throw new NotSupportedException();

        public static void SetPlayerLoop(PlayerLoopSystem loop) => throw new NotSupportedException();
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene;

    public enum LoadSceneMode { }

    public static class SceneManager
    {
        public static event Action<Scene, LoadSceneMode> sceneLoaded;
    }
}

namespace BepInEx
{
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class BepInPlugin : Attribute
    {
        public BepInPlugin(string guid, string name, string version) { }
    }

    public abstract class BaseUnityPlugin : UnityEngine.MonoBehaviour
    {
        protected Logging.ManualLogSource Logger { get; }
    }

    public static class Paths
    {
        public static string ConfigPath { get; }
    }
}

namespace BepInEx.Logging
{
    public static class Logger
    {
        public static ManualLogSource CreateLogSource(string name) => throw new NotSupportedException();
    }

    public sealed class ManualLogSource
    {
        public void LogMessage(object data) => throw new NotSupportedException();

        public void LogWarning(object data) => throw new NotSupportedException();
    }
}
