using System.Net;
using System.Net.Sockets;
using System.Text;

namespace Tagalong;

/// <summary>
/// One kept-alive connection, with just the HTTP that the bridge speaks. Mono's own client runs on
/// the thread pool, so it stalls while a game keeps that busy, and can hang the game as it quits.
/// </summary>
internal sealed class HttpSocket(Uri url, int timeoutMs) : IDisposable
{
    private const string LengthHeader = "content-length:";
    private const int MaxHeadBytes = 16 * 1024;
    private const int MaxBodyBytes = 64 * 1024 * 1024;

    private volatile Socket? socket;
    private BinaryReader? replies;

    /// <summary>
    /// The body of a reply with status 200. Anything else throws, and the next request connects afresh.
    /// </summary>
    public string Request(string method, string path, string body = "")
    {
        try
        {
            var open = socket ?? Connect();
            var head = $"{method} {url.AbsolutePath.TrimEnd('/')}/{path} HTTP/1.1\r\nHost: {url.Authority}\r\n";
            open.Send(Encoding.UTF8.GetBytes($"{head}Content-Length: {Encoding.UTF8.GetByteCount(body)}\r\n\r\n{body}"));
            return ReadReply(replies!);
        }
        catch
        {
            Dispose();
            throw;
        }
    }

    /// <summary>From another thread, this ends a request that is waiting.</summary>
    public void Dispose()
    {
        socket?.Close();
        socket = null;
    }

    private static string ReadReply(BinaryReader reader)
    {
        var head = new StringBuilder();
        for (var lastFour = 0; lastFour != 0x0d0a0d0a && head.Length < MaxHeadBytes;)
        {
            var next = reader.ReadByte();
            lastFour = lastFour << 8 | next;
            head.Append((char)next);
        }
        var lines = head.ToString().Split('\n');
        var header = Array.Find(lines, line => line.StartsWith(LengthHeader, StringComparison.OrdinalIgnoreCase));
        if (!uint.TryParse(header?.Substring(LengthHeader.Length), out var length) || length > MaxBodyBytes)
        {
            throw new IOException("Something else answers there.");
        }
        var bytes = reader.ReadBytes((int)length);
        if (bytes.Length < length) throw new EndOfStreamException();
        var body = Encoding.UTF8.GetString(bytes);
        return lines[0].StartsWith("HTTP/1.1 200", StringComparison.Ordinal)
            ? body
            : throw new IOException($"{lines[0].Trim()} {body}");
    }

    private Socket Connect()
    {
        var address = url.Host is "127.0.0.1" or "localhost"
            ? IPAddress.Loopback
            : Dns.GetHostAddresses(url.DnsSafeHost)[0];
        var open = socket = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp)
        {
            NoDelay = true,
            ReceiveTimeout = timeoutMs,
            SendTimeout = timeoutMs,
        };
        open.Connect(address, url.Port);
        replies = new BinaryReader(new BufferedStream(new NetworkStream(open)));
        return open;
    }
}
