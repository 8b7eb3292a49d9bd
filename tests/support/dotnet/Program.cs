using System.Diagnostics;
using System.Globalization;
using Tagalong;

/// <summary>
/// A frame loop around one mod, until stdin closes. Takes a bindings file, or nothing for
/// <see cref="Arena"/>.
/// </summary>
public static class Program
{
    public static long Frame { get; private set; }

    public static double PumpMs { get; private set; }

    public static int Setting(string name, int usual) =>
        int.TryParse(Environment.GetEnvironmentVariable(name), out var value) ? value : usual;

    private static int Main(string[] args)
    {
        CultureInfo.DefaultThreadCurrentCulture = new(Environment.GetEnvironmentVariable("CULTURE") ?? "");
        var pause = Setting("FRAME_MS", 1);
        try
        {
            var mod = args.Length > 0 ? Bindings.Load(args[0], Castle.Scene.Find) : Arena.Create();
            using var disposal = Setting("DISPOSE", 1) == 1 ? mod : null;
            mod.Logged += (level, message) => Console.WriteLine($"{level}: {message}");
            var input = Task.Factory.StartNew(Console.In.ReadToEnd, TaskCreationOptions.LongRunning);
            for (; !input.IsCompleted; Frame++)
            {
                var start = Stopwatch.GetTimestamp();
                mod.Pump();
                PumpMs += (Stopwatch.GetTimestamp() - start) * 1000.0 / Stopwatch.Frequency;
                Thread.Sleep(pause);
            }
            return 0;
        }
        catch (InvalidDataException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }
}
