namespace BepInEx
{
    [AttributeUsage(AttributeTargets.Class)]
    public class BepInPlugin : Attribute
    {
        public extern BepInPlugin(string GUID, string Name, string Version);
    }

    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
    public class BepInDependency : Attribute
    {
        public extern BepInDependency(string DependencyGUID, string MinimumDependencyVersion);
    }

    public abstract class BaseUnityPlugin : UnityEngine.MonoBehaviour
    {
        public extern Configuration.ConfigFile Config { get; }

        protected extern Logging.ManualLogSource Logger { get; }
    }

    public static class Paths
    {
        public static extern string ConfigPath { get; }
    }
}

namespace BepInEx.Configuration
{
    public class ConfigFile
    {
        public extern ConfigEntry<T> Bind<T>(string section, string key, T defaultValue, string description);
    }

    public sealed class ConfigEntry<T>
    {
        public extern T Value { get; }
    }
}

namespace BepInEx.Logging
{
    public static class Logger
    {
        public static extern ManualLogSource CreateLogSource(string sourceName);
    }

    public class ManualLogSource
    {
        public extern void LogMessage(object data);

        public extern void LogWarning(object data);
    }
}
