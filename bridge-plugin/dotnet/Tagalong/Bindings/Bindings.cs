using System.Collections;
using Newtonsoft.Json.Linq;

namespace Tagalong;

/// <summary>Makes a mod from a file that maps state names to members, and action names to methods.</summary>
public sealed class Bindings
{
    private static readonly string[] ActionKeys =
        ["method", "description", "read_only", "concurrent", "resumable", "standing", "dangerous"];

    private readonly BindingsFile file;
    private readonly TypeFinder finder;

    private Bindings(BindingsFile file, TypeFinder finder)
    {
        this.file = file;
        this.finder = finder;
    }

    /// <summary>
    /// Checks the whole file against the loaded assemblies, and runs none of the game's code.
    /// <paramref name="find"/> gives the instance of a type, for paths that start at a member that is not static.
    /// </summary>
    /// <exception cref="InvalidDataException">Lists what is wrong, each with its line and column.</exception>
    public static TagalongMod Load(string path, Func<Type, object?>? find = null) =>
        new Bindings(new BindingsFile(path), new TypeFinder(find)).Build();

    private TagalongMod Build()
    {
        var top = file.Section(file.Root, "format", "name", "url", "state", "actions");
        file.Check(top["format"], format => BindingsFile.Exactly("1", format));
        if (top["name"] == null) file.Report(file.Root, "the game needs a \"name\".");
        var mod = new TagalongMod("unnamed");
        file.Check(top["name"], name => mod = new TagalongMod(BindingsFile.Text(name)));
        file.Check(top["url"], url => mod.Url = BindingsFile.Url(url));
        foreach (var entry in file.Entries(top["state"]))
        {
            var read = Reading(entry.Value, null);
            file.Check(entry, _ => mod.AddReading(entry.Name, () => JsonText.Of(read(null), showsClassMembers: false)));
        }
        foreach (var entry in file.Entries(top["actions"])) AddAction(mod, entry);
        file.ThrowProblems();
        return mod;
    }

    /// <summary>Inside "as", paths start at an item of the list, whose type is <paramref name="item"/>.</summary>
    private Func<object?, object?> Reading(JToken node, Type? item)
    {
        if (node is not JObject group)
        {
            var path = Path(node, item);
            return from => path?.Read(from);
        }
        if (group.Properties().Any(it => Names.Alike(it.Name, "each"))) return ListReading(group, item);
        var members = group.Properties().ToDictionary(it => it.Name, it => Reading(it.Value, item));
        return from => members.ToDictionary(it => it.Key, it => it.Value(from));
    }

    private Func<object?, object?> ListReading(JObject node, Type? outer)
    {
        var keys = file.Section(node, "each", "as");
        var list = Path(keys["each"]!, outer);
        var item = list == null ? null : MemberPath.ItemType(list.Type);
        if (list != null && item == null) file.Report(keys["each"]!, $"{list.Type.Name} is not a list.");
        if (keys["as"] == null) file.Report(node, "\"each\" needs \"as\": what to show of each item.");
        if (item == null || keys["as"] is not { } shown) return _ => null;

        var read = Reading(shown, item);
        return from => (list!.Read(from) as IEnumerable)?.Cast<object?>().Where(it => !JsonText.IsMissing(it)).Select(read);
    }

    private MemberPath? Path(JToken node, Type? item)
    {
        MemberPath? path = null;
        file.Check(node, text => path = MemberPath.ToValue(BindingsFile.Text(text), item, finder));
        return path;
    }

    private void AddAction(TagalongMod mod, JProperty entry)
    {
        var keys = file.Section(entry.Value as JObject ?? [], ActionKeys);
        var method = entry.Value is JObject ? keys["method"] : entry.Value;
        if (method == null) file.Report(entry, "an action needs a \"method\".");
        string? description = null;
        file.Check(keys["description"], text => description = BindingsFile.Text(text));

        bool Flag(string name)
        {
            var on = false;
            file.Check(keys[name], value => on = BindingsFile.Flag(value));
            return on;
        }
        var about = new ActionAttribute(description ?? $"Calls {(method as JValue)?.Value}.")
        {
            Name = entry.Name,
            ReadOnly = Flag("read_only"),
            Concurrent = Flag("concurrent"),
            Resumable = Flag("resumable"),
            Standing = Flag("standing"),
            Dangerous = Flag("dangerous"),
        };
        file.Check(method, text =>
        {
            var owner = MemberPath.ToMethod(BindingsFile.Text(text), finder, out var found);
            if (owner.Type.IsValueType && !found.IsStatic && !about.ReadOnly)
            {
                throw new ArgumentException($"{owner.Type.Name} is a struct, so {found.Name} would change only a copy.");
            }
            mod.AddAction(new GameAction(found, owner.Require, about, bound: true));
        });
    }
}
