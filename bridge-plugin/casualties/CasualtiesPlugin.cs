using BepInEx;

namespace Tagalong.Casualties;

[BepInPlugin("tagalong.casualties", "Tagalong for Casualties Unknown", Version)]
[BepInDependency("tagalong", Version)]
public sealed class CasualtiesPlugin : BaseUnityPlugin
{
    private const string Version = "0.2.0";

    private void Awake()
    {
        var mod = new TagalongMod("casualties-unknown") { Version = Version };
        var stopKey = Config.Bind("Keys", "Stop", KeyCode.F8, "Stops the companion, and refuses every order until Resume.");
        var resumeKey = Config.Bind("Keys", "Resume", KeyCode.F9, "Lifts a Stop.");
        var address = Config.Bind("Tagalong", "Address", "", "Where Tagalong listens, if not http://127.0.0.1:8765.").Value;
        var problems = Features.Problems.ToList();
        if (Uri.TryCreate(address, UriKind.Absolute, out var url) && url.Scheme == "http") mod.Url = url;
        else if (address != "") problems.Add("The Address in tagalong.casualties.cfg must start with http://.");
        foreach (var problem in problems) Logger.LogWarning(problem);
        mod.SetProblems(problems);

        var update = Features.Has(Features.Everything) ? AddCompanion(mod) : null;
        Plugin.Run(mod, () =>
        {
            if (Input.GetKeyDown(stopKey.Value)) mod.PlayerStops();
            else if (Input.GetKeyDown(resumeKey.Value)) mod.PlayerResumes();
            update?.Invoke();
        });
    }

    /// <summary>Gives what must run in every frame.</summary>
    private static Action AddCompanion(TagalongMod mod)
    {
        var companion = new Companion(mod);
        var surroundings = new Surroundings();
        var events = new Events(mod, companion);
        GameState.AddTo(mod, companion, surroundings, events);
        mod.AddActions(new Life(companion));
        var danger = new Danger(companion, surroundings);
        mod.AddActions(new Movement(companion, danger));
        mod.AddActions(new Following(mod, companion, danger));
        mod.AddActions(new Carrying(companion));
        mod.AddActions(new ItemUse(companion));
        mod.AddActions(new Looking(companion));
        foreach (var name in Features.Off) mod.RemoveAction(name);
        return () =>
        {
            companion.Update();
            events.Update();
        };
    }
}
