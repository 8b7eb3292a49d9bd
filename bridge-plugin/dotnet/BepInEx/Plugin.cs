using BepInEx;
using UnityEngine;
using UnityEngine.LowLevel;
using UnityEngine.SceneManagement;

namespace Tagalong;

/// <summary>Connects a Unity game as BepInEx/config/tagalong.jsonc describes it.</summary>
[BepInPlugin("tagalong", "Tagalong", "0.2.0")]
public sealed class Plugin : BaseUnityPlugin
{
    // Some games destroy a plugin's object soon after Awake, so nothing depends on it living.
    private static readonly List<Action> EachFrame = [];

    /// <summary>Pumps a mod in every frame until the game quits. Other plugins may pass their own.</summary>
    public static void Run(TagalongMod mod) => Run(mod, () => { });

    /// <summary>Also calls <paramref name="beforePump"/> in every frame. What it throws is logged, once.</summary>
    public static void Run(TagalongMod mod, Action beforePump)
    {
        var log = BepInEx.Logging.Logger.CreateLogSource("Tagalong");
        mod.Logged += (level, message) => log.LogMessage($"{level}: {message}");
        var logged = new HashSet<Type>();
        EachFrame.Add(() =>
        {
            try
            {
                beforePump();
            }
            catch (Exception error)
            {
                if (logged.Add(error.GetType())) mod.Log(LogLevel.Error, error.ToString());
            }
            mod.Pump();
        });
        Application.quitting += mod.Dispose;
        // Otherwise the game freezes as soon as the player switches to their AI client.
        Application.runInBackground = true;
    }

    private void Awake()
    {
        JoinPlayerLoop();
        // A game or another plugin may put the default loop back.
        SceneManager.sceneLoaded += (_, _) => JoinPlayerLoop();
        try
        {
            Run(Bindings.Load(Path.Combine(Paths.ConfigPath, "tagalong.jsonc"), FindInScene));
        }
        catch (FileNotFoundException error)
        {
            // As it should be where this plugin only runs another plugin's mod.
            Logger.LogMessage($"No bindings to load. {error.Message}");
        }
        catch (Exception error) when (error is InvalidDataException or IOException)
        {
            Logger.LogWarning($"No bindings were loaded.\n{error.Message}");
        }
    }

#pragma warning disable CS0618 // Obsolete in Unity 6, but older versions lack its successor.
    private static object? FindInScene(Type type) => typeof(UnityEngine.Object).IsAssignableFrom(type)
        ? FindObjectOfType(type)
        : throw new RefusalException($"{type.Name} is not in a scene: start the path at a static member.");
#pragma warning restore CS0618

    private static void JoinPlayerLoop()
    {
        var loop = PlayerLoop.GetCurrentPlayerLoop();
        var update = Array.FindIndex(loop.subSystemList, phase => phase.type == typeof(UnityEngine.PlayerLoop.Update));
        var others = loop.subSystemList[update].subSystemList.Where(system => system.type != typeof(Plugin));
        loop.subSystemList[update].subSystemList = [.. others, new() { type = typeof(Plugin), updateDelegate = Pump }];
        PlayerLoop.SetPlayerLoop(loop);
    }

    private static void Pump()
    {
        for (var i = 0; i < EachFrame.Count; i++) EachFrame[i]();
    }
}
