using System;
using System.IO;
using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;

namespace Stemcall.Internal
{
    /// <summary>The file that keeps a guest's token. Every client reads and writes the same format.</summary>
    internal static class GuestTokens
    {
        private const string Prefix = "stemcall-guest-1-";

        public static string KeptIn(string file)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(file)));
            using (var stream = new FileStream(file, FileMode.OpenOrCreate, FileAccess.ReadWrite, FileShare.None))
            {
                if (stream.Length == 0)
                {
                    byte[] line = Encoding.ASCII.GetBytes(Make() + "\n");
                    stream.Write(line, 0, line.Length);
                    stream.Flush(true);
                    stream.Position = 0;
                }
                string text = new StreamReader(stream).ReadToEnd();
                Match kept = Regex.Match(text, @"^\s*(" + Prefix + @"[0-9a-f]{48})(?!\S)");
                if (!kept.Success)
                {
                    throw new IOException($"can't keep a guest token in {file}: the file has other content");
                }
                return kept.Groups[1].Value;
            }
        }

        public static string Make()
        {
            var bytes = new byte[24];
            using (var random = RandomNumberGenerator.Create())
            {
                random.GetBytes(bytes);
            }
            return Prefix + BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();
        }
    }
}
