using System.Reflection;
using Mono.Cecil;
using UnityEngine;

namespace BepInEx;

/// <summary>
/// mono BepInEx.exe GAME_FOLDER [Class.member]: loads the game, without that class or member if one
/// is given, and then the plugins that are installed in the folder.
/// </summary>
public static class Loader
{
    private static void Main(string[] args)
    {
        Paths.ConfigPath = Path.Combine(args[0], "BepInEx/config");
        var game = Assembly.Load(Without(args.ElementAtOrDefault(1)));
        var plugins = Directory.GetFiles(Path.Combine(args[0], "BepInEx/plugins"), "*.dll", SearchOption.AllDirectories);
        AppDomain.CurrentDomain.AssemblyResolve += (_, it) => it.Name.StartsWith("Assembly-CSharp") ? game : null;
        var types = plugins.Select(Assembly.LoadFrom).ToList().SelectMany(it => it.GetExportedTypes())
            .Where(it => it.IsDefined(typeof(BepInPlugin))).OrderBy(it => it.IsDefined(typeof(BepInDependency)));
        var manager = new GameObject("BepInEx_Manager");
        foreach (var type in types) manager.AddComponent(type);
        // As some games do.
        UnityEngine.Object.Destroy(manager);
        game.GetType("Director").GetMethod("Run").Invoke(null, null);
    }

    /// <summary>It is renamed, as an update would do, so the game itself goes on working.</summary>
    private static byte[] Without(string name)
    {
        var path = Path.Combine(AppContext.BaseDirectory, "../../../../Game/bin/Release/net472/Assembly-CSharp.dll");
        if (name == null) return File.ReadAllBytes(path);
        var resolver = new DefaultAssemblyResolver();
        resolver.AddSearchDirectory(AppContext.BaseDirectory);
        var module = ModuleDefinition.ReadModule(path, new() { AssemblyResolver = resolver });
        var parts = name.Split('.');
        var type = module.GetType(parts[0]);
        IMemberDefinition[] members = [.. type.Fields, .. type.Properties, .. type.Methods];
        var doomed = parts.Length == 1 ? [type] : Array.FindAll(members, it => it.Name == parts[1]);
        if (doomed.Length == 0) throw new ArgumentException($"The stand-in has no {name}.");
        foreach (var member in doomed) member.Name += "Renamed";
        using var bytes = new MemoryStream();
        module.Write(bytes);
        return bytes.ToArray();
    }
}
