namespace Tagalong;

/// <summary>Fails an order with a reason for a person. Other exceptions are also logged as errors.</summary>
public sealed class RefusalException(string reason) : Exception(reason);
