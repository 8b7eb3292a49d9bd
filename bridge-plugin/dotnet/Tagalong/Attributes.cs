namespace Tagalong;

/// <summary>Makes a method an action. Its schema comes from the method's parameters.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class ActionAttribute(string description) : Attribute
{
    public string Description { get; } = description;

    /// <summary>By default, the method's name in snake_case.</summary>
    public string? Name { get; set; }

    /// <summary>Changes nothing. May arrive during another order.</summary>
    public bool ReadOnly { get; set; }

    /// <summary>A change that may arrive during another order, such as speaking.</summary>
    public bool Concurrent { get; set; }

    /// <summary>Safe to issue again after an interruption, such as a walk.</summary>
    public bool Resumable { get; set; }

    /// <summary>Never ends by itself, such as following.</summary>
    public bool Standing { get; set; }

    /// <summary>Runs arbitrary code. Off until the player allows it.</summary>
    public bool Dangerous { get; set; }
}

/// <summary>Describes a parameter of an action, or a member of one, and bounds a number.</summary>
[AttributeUsage(AttributeTargets.Parameter | AttributeTargets.Field | AttributeTargets.Property)]
public sealed class ParameterAttribute(string? description = null) : Attribute
{
    public string? Description { get; } = description;

    public double Min { get; set; } = double.NegativeInfinity;

    public double Max { get; set; } = double.PositiveInfinity;
}
