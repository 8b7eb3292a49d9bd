using System.Reflection;
using System.Text.RegularExpressions;

namespace BepInEx
{
    public class BepInPlugin : Attribute
    {
        public BepInPlugin(string GUID, string Name, string Version) => this.GUID = GUID;

        public string GUID { get; }
    }

    public class BepInDependency : Attribute
    {
        public BepInDependency(string DependencyGUID, string MinimumDependencyVersion) { }
    }

    public abstract class BaseUnityPlugin : UnityEngine.MonoBehaviour
    {
        public Configuration.ConfigFile Config => new(Path.Combine(Paths.ConfigPath, $"{GetType().GetCustomAttribute<BepInPlugin>().GUID}.cfg"));

        protected Logging.ManualLogSource Logger { get; } = new();
    }

    public static class Paths
    {
        public static string ConfigPath { get; set; }
    }
}

namespace BepInEx.Configuration
{
    public class ConfigFile(string path)
    {
        public ConfigEntry<T> Bind<T>(string section, string key, T defaultValue, string description)
        {
            var line = Regex.Match(File.Exists(path) ? File.ReadAllText(path) : "", $@"(?m)^\[{section}\][^\[]*^{key} *=(.*)");
            var text = line.Groups[1].Value.Trim();
            return new() { Value = !line.Success ? defaultValue : (T)(typeof(T).IsEnum ? Enum.Parse(typeof(T), text) : text) };
        }
    }

    public sealed class ConfigEntry<T>
    {
        public T Value { get; set; }
    }
}

namespace BepInEx.Logging
{
    public static class Logger
    {
        public static ManualLogSource CreateLogSource(string sourceName) => new();
    }

    public class ManualLogSource
    {
        public void LogMessage(object data) => Console.Error.WriteLine(data);

        public void LogWarning(object data) => Console.Error.WriteLine(data);
    }
}
